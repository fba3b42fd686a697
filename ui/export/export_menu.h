#pragma once

#include "ui/export/animation.h"
#include "ui/export/export_task.h"

#include <QMenu>
#include <QSet>

namespace cutpoint {

class Document;

/// Everything that can be taken away: figures, tables, animations, the report, predictions, the model and a script.
/// Each is of the results on screen at the moment it is asked for.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    using PanelSource = std::function<std::vector<PanelState>()>;

    /// `panels` gives what the dashboard shows at the moment.
    ExportMenu(Document& document, PanelSource panels, QWidget* window);

    using DismissedSource = std::function<QSet<QString>()>;
    /// Gives the warnings that the user has put away, which a report leaves out.
    void setDismissedSource(DismissedSource dismissed) { dismissed_ = std::move(dismissed); }

    /// Opens the export dialog on one panel, or else on the dashboard.
    void exportFigures(const std::optional<PanelState>& panel = {}, std::optional<Motion> motion = {});

    /// The work cannot replace the document's files, nor `otherInputs`.
    void start(const QString& doing, const ExportWork& work, const QStringList& otherInputs = {});
    bool isBusy() const { return running_ > 0; }
    /// Calls `then` once the exports under way have succeeded, and never if one fails or is cancelled.
    void afterExports(std::function<void()> then) { afterExports_ = std::move(then); }

Q_SIGNALS:
    /// "Saved “roc.png”."
    void succeeded(const QString& message);
    void failed(const QString& message);

private:
    using Writer = std::function<Exported(const View&, const Cursor&, const QString& path, const Job&)>;

    void exportReport();
    void addItem(const QString& key, const QString& text, const std::function<bool()>& possible,
                 const std::function<void()>& act);
    /// An item that writes one file from a run that has ended. `ending` follows the data's name in the file's.
    /// What `noticeOf` says, if anything, is shown first.
    void addFileItem(const QString& key, const QString& text, const QString& ending, const Writer& write,
                     QString (*noticeOf)(const Fit&) = nullptr);
    void onEnded(bool saved);

    Document& document_;
    PanelSource panels_;
    DismissedSource dismissed_ = [] { return QSet<QString>(); };
    int running_ = 0;
    std::function<void()> afterExports_;
};

} // namespace cutpoint
