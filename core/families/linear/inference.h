#pragma once

#include "core/data/dataset.h"
#include "core/metrics/goodness_of_fit.h"
#include "core/metrics/uncertainty.h"
#include "core/model/fit.h"

// Odds ratios say what goes with the outcome, not how well a model predicts it. So they have a fit of their own: the
// exact unpenalised (or Firth) optimum on every labelled row that has no missing feature.

namespace cutpoint {

class ExactFit;

struct Estimate {
    QString term;
    double logOdds = 0; ///< for the column's unit; this and the error mean nothing without `odds`
    double standardError = 0;
    std::optional<OddsRatio> odds; ///< none if the term separates the classes
};

/// How intervals and p-values are found.
enum class Errors { Wald, Clustered, Profile };

struct Inference {
    QString whyNone; ///< one sentence if there are no adjusted estimates
    std::optional<Remedy> remedy;

    std::size_t rows = 0;
    std::size_t events = 0;
    std::size_t incomplete = 0; ///< labelled rows that were left out
    std::size_t groups = 0;     ///< for clustered errors
    Errors errors = Errors::Wald;

    Estimate intercept;
    std::vector<Estimate> terms;
    QStringList separating; ///< the terms without `odds`
    QStringList setAside;   ///< features that are constant or redundant in these rows

    double logLikelihood = 0;
    double aic = 0;
    double bic = 0;
    double mcFadden = 0;
    double nagelkerke = 0;
    /// Against the intercept alone: the likelihood-ratio test or, for clustered rows, Wald's.
    std::optional<ChiSquaredTest> overallTest;

    /// For further statistics. With `whyNone` it is null, or not regular and so of use for crude estimates alone. Use
    /// it only while the job of `infer` lives.
    std::shared_ptr<const ExactFit> exact;
};

/// Beyond this many terms the second fit is slow, and nobody reads its table.
constexpr std::size_t maxTermsForInference = 200;

/// Why a fit can have no odds ratios, as far as can be told without work; else empty.
QString whyNoInference(const Fit& fit);
/// A profile takes many fits, so whoever shows no term's interval asks for Wald's.
enum class TermIntervals { Best, Wald };
Inference infer(const Fit& fit, const Dataset& data, const Job& job, TermIntervals intervals = TermIntervals::Best);

/// Adds "inference" and "odds_ratios" to what `cutpoint run` prints under "fit".
void addInference(QJsonObject& json, const Fit& fit, const Dataset& data);
/// For a report's methods.
QStringList inferenceSentences(const Fit& fit, const Dataset& data);

} // namespace cutpoint
