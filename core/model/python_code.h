#pragma once

#include <QStringList>

#include <map>
#include <optional>

// An exported script in the making. A family adds its estimator.

namespace cutpoint {

struct PythonCode {
    /// By module, the names to import from it.
    std::map<QString, QStringList> imports;
    QStringList definitions; ///< classes and functions
    QStringList steps;       ///< paragraphs of statements
    QStringList caveats;     ///< where the script's numbers differ from the window's, and why

    /// Imports a name from a module of scikit-learn, and returns it.
    QString use(const QString& module, const QString& name);
    /// Adds a class that derives from `ClassifierMixin` and `BaseEstimator`, and imports those.
    void defineClassifier(const QString& definition);
    QString script() const;
};

/// A class of scikit-learn with its arguments, less the class weights.
struct PythonEstimator {
    QString name;
    QStringList arguments;
    /// If it takes C: the penalty on the mean loss, from which the script works C out for the rows of each fit.
    std::optional<double> penalty;
    bool needsCentring = false; ///< its solver converges only on centred terms
    bool weighsClasses = false; ///< by itself, so it takes no `class_weight`
    bool hasMargins = false;    ///< `decision_function` gives the raw scores, where otherwise `predict_proba` does
    bool needsDense = false;    ///< it refuses a sparse matrix
    bool oneVsRest = false;     ///< it is fitted for each class against the rest
    QString outOfBagScores;     ///< the attribute that holds them, if it has any
};

} // namespace cutpoint
