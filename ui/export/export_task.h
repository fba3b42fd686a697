#pragma once

#include "ui/document/worker.h"

#include <QProgressDialog>

namespace cutpoint {

struct Exported {
    QString message;
    std::function<void()> then; ///< if any, what is left to do on the UI thread
};
using ExportWork = std::function<Exported(const Job&)>;

/// "Saved “roc.png”."
Exported saved(const QString& path);

/// "Pima diabetes" or "my data.csv.gz" as the start of a file's name.
QString fileStem(const QString& name);

/// Does one export off the UI thread. If that takes a while, it shows itself with the progress and a button to cancel.
/// It deletes itself at the end.
class ExportTask : public QProgressDialog {
    Q_OBJECT

public:
    ExportTask(const QString& doing, const ExportWork& work, QWidget* window);

Q_SIGNALS:
    void succeeded(const QString& message);
    void failed(const QString& message);
    /// Once, whatever the outcome. `saved` if it succeeded and has nothing more to ask of the user.
    void ended(bool saved);

private:
    void showProgress();
    void cancelWork();
    void end();

    Worker worker_;
};

} // namespace cutpoint
