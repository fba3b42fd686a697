#include "ui/export/export_menu.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/output/predictions.h"
#include "core/output/python_script.h"
#include "ui/document/document.h"
#include "ui/export/export_dialog.h"
#include "ui/export/report_dialog.h"
#include "ui/export/report_file.h"
#include "ui/export/scoring.h"
#include "ui/forms/file_choice.h"
#include "ui/style/question.h"

#include <QFileInfo>

namespace cutpoint {
namespace {

Exported exportPredictions(const View& view, const Cursor& cursor, const QString& path, const Job& job) {
    writePredictions(*view.run, cursor.threshold, path, job);
    return saved(path);
}

Exported exportModel(const View& view, const Cursor& cursor, const QString& path, const Job&) {
    saveModel(modelOf(*view.run, cursor.threshold), path);
    return saved(path);
}

Exported exportScript(const View& view, const Cursor& cursor, const QString& path, const Job& job) {
    const QString data = writePythonScript(*view.run, cursor.threshold, path, job);
    return {Text::tr("Saved %1, and beside it the rows that it reads, %2.")
                .arg(quoted(QFileInfo(path).fileName()), quoted(QFileInfo(data).fileName()))};
}

/// Goes on once the user has agreed to the notice, or at once if it is empty.
void afterNotice(QWidget* parent, const QString& title, const QString& notice, const std::function<void()>& goOn) {
    if (notice.isEmpty())
        return goOn();
    ask(parent, title, notice, QMessageBox::Save, [goOn](int answer) {
        if (answer == QMessageBox::Save)
            goOn();
    });
}

} // namespace

ExportMenu::ExportMenu(Document& document, PanelSource panels, QWidget* window)
    : QMenu(tr("Export"), window), document_(document), panels_(std::move(panels)) {
    addItem(
        "figures", tr("Figures and tables…"), [this] { return document_.view().table != nullptr; },
        [this] { exportFigures(); });
    addItem(
        "training", tr("Animation of training…"),
        [this] { return document_.canPin() && !document_.wholeRun()->history.empty(); },
        [this] { exportFigures({}, Motion::Training); });
    addItem(
        "sweep", tr("Animation of a threshold sweep…"), [this] { return document_.canPin(); },
        [this] { exportFigures({}, Motion::Threshold); });
    addSeparator();
    addItem("report", tr("Report…"), [this] { return document_.canPin(); }, [this] { exportReport(); });
    addFileItem("predictions", tr("Predictions…"), "-predictions.csv", exportPredictions);
    addFileItem("python", tr("Export as Python…"), "-model.py", exportScript);
    addSeparator();
    addFileItem("model", tr("Save the model…"), QString('.') + modelSuffix, exportModel, heldRowsNotice);
    auto* scoring = new Scoring(std::bind_front(&ExportMenu::start, this), window);
    addItem(
        "score", tr("Score a new file…"), [this] { return document_.canPin(); },
        [this, scoring] { scoring->useRun(document_.view().run, document_.cursor().threshold); });
    addItem(
        "apply", tr("Apply a saved model to a file…"), [] { return true; }, [scoring] { scoring->useSavedModel(); });
}

void ExportMenu::exportFigures(const std::optional<PanelState>& panel, std::optional<Motion> motion) {
    if (!document_.view().table)
        return;
    Plate dashboard{document_.view(), document_.cursor(), panels_()};
    dashboard.cursor.explained.reset();
    auto* dialog = new ExportDialog(std::move(dashboard), panel, motion, parentWidget());
    connect(dialog, &ExportDialog::requested, this,
            [this](const QString& doing, const ExportWork& work) { start(doing, work); });
    dialog->open();
}

void ExportMenu::exportReport() {
    auto* dialog = new ReportDialog(document_.view().table->name, panels_(), parentWidget());
    connect(dialog, &ReportDialog::requested, this,
            [this, view = document_.view(), decision = document_.cursor().decision](ReportOptions options,
                                                                                    const QString& path) {
                options.panels = panels_();
                options.dismissed = dismissed_();
                start(tr("Writing the report…"), [=](const Job& job) {
                    writeReport(view, decision, options, path, job);
                    return saved(path);
                });
            });
    dialog->open();
}

void ExportMenu::addItem(const QString& key, const QString& text, const std::function<bool()>& possible,
                         const std::function<void()>& act) {
    QAction* action = addAction(text, this, act);
    action->setObjectName("export." + key);
    const auto enable = [action, possible] { action->setEnabled(possible()); };
    connect(&document_, &Document::viewChanged, action, enable);
    enable();
}

void ExportMenu::addFileItem(const QString& key, const QString& text, const QString& ending, const Writer& write,
                             QString (*noticeOf)(const Fit&)) {
    addItem(
        key, text, [this] { return document_.canPin(); },
        [=, this] {
            const auto save = [this, write, view = document_.view(), cursor = document_.cursor()](const QString& path) {
                start(tr("Exporting…"), [=](const Job& job) { return write(view, cursor, path, job); });
            };
            const QString title = QString(text).remove(u'…');
            const auto askForPath = [=, this, name = fileStem(document_.view().table->name) + ending] {
                (name.endsWith(".csv") ? askForTableToSave : askForFileToSave)(parentWidget(), title, name, save);
            };
            afterNotice(parentWidget(), title, noticeOf ? noticeOf(*document_.view().run->fit) : QString(), askForPath);
        });
}

void ExportMenu::start(const QString& doing, const ExportWork& work, const QStringList& otherInputs) {
    const auto guarded = [work, inputs = document_.inputFiles() + otherInputs](const Job& job) {
        const ProtectedFiles guard(inputs);
        return work(job);
    };
    auto* task = new ExportTask(doing, guarded, parentWidget());
    ++running_;
    connect(task, &ExportTask::ended, this, &ExportMenu::onEnded);
    connect(task, &ExportTask::succeeded, this, &ExportMenu::succeeded);
    connect(task, &ExportTask::failed, this, &ExportMenu::failed);
}

void ExportMenu::onEnded(bool saved) {
    --running_;
    if (!saved)
        afterExports_ = {};
    if (afterExports_ && !isBusy())
        std::exchange(afterExports_, {})();
}

} // namespace cutpoint
