#pragma once

#include "core/features/profile.h"
#include "core/pipeline/run.h"
#include "core/pipeline/sources.h"

namespace cutpoint {

inline constexpr const char* modelSuffix = "cutmodel";

/// A fit with all that turns its scores into decisions.
struct Classifier {
    FitPtr fit;
    Threshold threshold;
    QString positive; ///< "diabetes = 1"
    QString positiveName;
    QString negativeName;
    QStringList classes; ///< their names, if there are more than two
    ClassRule rule;
};

/// A classifier with what it needs to read new rows and compare them with those of training.
struct SavedModel : Classifier {
    ColumnRecipe columns; ///< of those that the model needs
    Profile profile;      ///< none in a model of format 1
};

Classifier classifierOf(const Run& run, const Threshold& threshold);
SavedModel modelOf(const Run& run, const Threshold& threshold);

/// A file of new rows, with its columns read, renamed and computed as in training. Throws an InputError that names a
/// column that it lacks, or a word among its numbers.
Table loadRowsFor(const SavedModel& model, const DataSource& source, const Job& job);

/// Tells the user, before the file is written, that it will give training rows away. Empty if it will not.
QString heldRowsNotice(const Fit& fit);

/// What a model file must hold as its "checksum".
QString modelChecksum(QJsonObject json);

void saveModel(const SavedModel& model, const QString& path);
/// Throws an InputError for a file that is damaged, newer than this program, or no model.
SavedModel loadModel(const QString& path);

} // namespace cutpoint
