#pragma once

#include "core/output/predictions.h"
#include "ui/export/export_task.h"

namespace cutpoint {

/// Scores a file that the user chooses, shows its rows with their decisions, and saves them.
class Scoring : public QObject {
    Q_OBJECT

public:
    /// Starts work off the UI thread. The work cannot replace its `inputs`.
    using Starter = std::function<void(const QString& doing, const ExportWork& work, const QStringList& inputs)>;

    Scoring(Starter start, QWidget* window);

    void useRun(const RunPtr& run, const Threshold& threshold);
    void useSavedModel();

private:
    struct Scorer {
        std::function<SavedModel()> model; ///< is called off the UI thread
        QStringList files;
    };

    void askForRows(const Scorer& scorer);
    void score(const Scorer& scorer, const DataSource& source);
    void askHowToRead(const Scorer& scorer, const DataSource& source, const QString& key);
    void show(const std::shared_ptr<const Predictions>& predictions, const QString& file, const QStringList& inputs);

    Starter start_;
    QWidget* window_;
};

} // namespace cutpoint
