#pragma once

#include "core/pipeline/run.h"

// The pieces of an exported script. Users' text enters it only through `pythonText`.

namespace cutpoint {

struct PythonCode {
    /// By module, the names to import from it.
    std::map<QString, QStringList> imports;
    QStringList definitions; ///< classes and functions
    QStringList steps;       ///< paragraphs of statements
    QStringList caveats;     ///< where the script's numbers differ from the window's, and why

    /// Imports a name from a module of scikit-learn, and returns it.
    QString use(const QString& module, const QString& name);
    QString script() const;
};

/// A string literal in which no character can end the string, break the line or hide.
QString pythonText(const QString& text);
/// A name or a level as the data file spells it.
QString pythonCell(const QString& text);
/// `start`, the items and `end`: on one line if they fit, else wrapped and indented.
QString pythonItems(const QString& start, const QStringList& items, const QString& end);

/// Whether the rows are written as LIBSVM rather than as CSV.
bool staysSparse(const Run& run);
/// Whether unscaled terms are centred all the same. That moves only the intercept, and SAGA needs it to converge.
bool onlyCentres(const Run& run);

/// Defines `LEVELS`.
void addLevels(PythonCode& code, const Encoder& encoder);
/// Defines `encode`, which makes the run's terms from the columns.
void addEncoding(PythonCode& code, const Run& run);
/// Defines `classifier`.
void addClassifier(PythonCode& code, const Run& run);

} // namespace cutpoint
