#pragma once

#include "core/experiment/data_source.h"
#include "core/experiment/solver_settings.h"

#include <QJsonValue>

#include <vector>

// Everything that decides a result, as plain values. An empty optional or string means "work it out".
// The keys, ranges and help of these settings are in core/settings.

namespace cutpoint {

/// For each class, the values of the label column that make it.
using ValuesByClass = std::vector<QStringList>;

struct LabelSettings {
    QString column;
    QStringList positive;
    bool positiveIsList = false; ///< given as a list: every unlisted value is negative, in a test file too
    std::optional<double> above;
    std::optional<double> aboveQuantile;
    std::optional<double> aboveZ;
    ValuesByClass classes; ///< rows with any other value are left out
    bool operator==(const LabelSettings&) const = default;
};

enum class Scaling { ZScore, MinMax, None };
enum class MissingPolicy { Impute, Drop, Auto };
/// The level that stands in for one that training never saw.
enum class UnseenPolicy { Commonest, Reference };

/// An interaction that the user chose.
struct Product {
    QStringList columns;
    bool operator==(const Product&) const = default;
};

struct FeatureSettings {
    std::optional<QStringList> columns;
    Scaling scaling = Scaling::ZScore;
    int degree = 1;
    bool interactions = false;
    MissingPolicy missing = MissingPolicy::Auto;
    QStringList log;                      ///< columns that enter by their logarithm
    std::map<QString, QString> reference; ///< column to the level that gets no term
    UnseenPolicy unseen = UnseenPolicy::Commonest;
    std::map<QString, double> units; ///< column to the step that its odds ratio is for
    std::vector<Product> products;
    std::map<QString, int> splines; ///< column to degrees of freedom
    bool operator==(const FeatureSettings&) const = default;
};

enum class ValidationKind { Holdout, KFold, TestFile, None };

inline constexpr QLatin1String noGroup("none");

struct ValidationSettings {
    ValidationKind kind = ValidationKind::Holdout;
    double testFraction = 0.2;
    int folds = 5;
    bool shuffle = true;
    DataSource data;          ///< the test file
    bool kindGiven = false;   ///< if not, `Holdout` gives way to what suits the model
    QString group;            ///< a column whose rows stay on one side of every split, or `noGroup`
    QString time;             ///< a column of dates or numbers; models are then tested on later rows than they learned
    bool leaveOneOut = false; ///< as many folds as there are rows, or groups
    bool operator==(const ValidationSettings&) const = default;
};

enum class CalibrationKind { None, Platt, Isotonic };

struct ModelSettings {
    QString kind; ///< the id of a family; empty for the default one
    ClassWeight classWeight = ClassWeight::None;
    CalibrationKind calibration = CalibrationKind::None;
    /// The settings that families declare for themselves, by key. Only those that were given are here.
    std::map<QString, QJsonValue> options;
    bool operator==(const ModelSettings&) const = default;
};

/// Decides the fit.
struct Recipe {
    DataSource data;
    LabelSettings label;
    FeatureSettings features;
    ValidationSettings validation;
    ModelSettings model;
    SolverSettings solver;
    int seed = 1;
    bool operator==(const Recipe&) const = default;
};

enum class Rule { None, MinPrecision, MinRecall, MaxFpr, MaxF1, MaxAccuracy, Youden, Cost };

/// Turns scores into calls. Changing it never changes the fit.
struct Decision {
    std::optional<double> value;
    Rule rule = Rule::None;
    double target = 0.9;
    double fpCost = 1;
    double fnCost = 1;
    std::optional<double> prevalence; ///< of the population where the model will be used
    QString focus;                    ///< of many classes, the one that the threshold belongs to
    std::optional<double> confidence; ///< of many classes, the least probability at which a row is decided
    QString subgroups;                ///< a column for each of whose levels the calls are also judged
    bool operator==(const Decision&) const = default;
};

struct Experiment {
    Recipe recipe;
    Decision decision;
    bool operator==(const Experiment&) const = default;
};

} // namespace cutpoint
