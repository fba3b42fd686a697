#include "ui/export/export_menu.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/read_table.h"
#include "core/output/predictions.h"
#include "core/output/python_script.h"
#include "ui/document/document.h"
#include "ui/export/export_dialog.h"
#include "ui/export/report_file.h"
#include "ui/forms/file_choice.h"
#include "ui/import/import_dialog.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QRegularExpression>

namespace cutpoint {
namespace {

/// "Pima diabetes" or "my data.csv.gz" as the start of a file's name.
QString fileStem(const QString& name) {
    static const QRegularExpression unsafe(R"([\s/\\:*?"<>|]+)");
    return name.section('.', 0, 0, QString::SectionSkipEmpty).left(60).replace(unsafe, "-");
}

Exported exportReport(const View& view, const Cursor& cursor, const QString& path, const Job& job) {
    writeReport(view, cursor.decision, path, job);
    return saved(path);
}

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

Exported exportApplied(const Predictions& predictions, const QString& path, const Job& job) {
    writePredictions(predictions, path, job);
    QStringList sentences{saved(path).message};
    if (predictions.calledPositive)
        sentences << Text::tr("Rows called positive: %1 of %2.")
                         .arg(formatCount(*predictions.calledPositive), formatCount(predictions.csv.rows.size()));
    for (const Warning& warning : predictions.warnings)
        sentences << warning.message;
    return {sentences.join(' ')};
}

/// Goes on once the user has agreed to the notice, or at once if it is empty.
void afterNotice(QWidget* parent, const QString& title, const QString& notice, const std::function<void()>& goOn) {
    if (notice.isEmpty())
        return goOn();
    auto* box =
        new QMessageBox(QMessageBox::Information, title, notice, QMessageBox::Save | QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QMessageBox::finished, parent, [goOn](int answer) {
        if (answer == QMessageBox::Save)
            goOn();
    });
    box->open();
}

} // namespace

ExportMenu::ExportMenu(Document& document, PanelSource panels, QWidget* window)
    : QMenu(tr("Export"), window), document_(document), panels_(std::move(panels)) {
    addItem(
        "figures", tr("Figures…"), [this] { return document_.view().table != nullptr; }, [this] { exportFigures(); });
    addItem(
        "training", tr("Frames of training…"),
        [this] { return document_.canPin() && !document_.wholeRun()->history.empty(); },
        [this] { exportFigures({}, Motion::Training); });
    addItem(
        "sweep", tr("Frames of a threshold sweep…"), [this] { return document_.canPin(); },
        [this] { exportFigures({}, Motion::Threshold); });
    addSeparator();
    addFileItem("html", tr("Report as HTML…"), "-report.html", exportReport);
    addFileItem("pdf", tr("Report as PDF…"), "-report.pdf", exportReport);
    addFileItem("predictions", tr("Predictions as CSV…"), "-predictions.csv", exportPredictions);
    addFileItem("python", tr("Export as Python…"), "-model.py", exportScript);
    addSeparator();
    addFileItem("model", tr("Save the model…"), QString('.') + modelSuffix, exportModel, heldRowsNotice);
    addItem("apply", tr("Apply a saved model to a file…"), [] { return true; }, [this] { applySavedModel(); });
}

void ExportMenu::exportFigures(const std::optional<PanelState>& panel, std::optional<Motion> motion) {
    if (!document_.view().table)
        return;
    if (!dialog_) {
        dialog_ = new ExportDialog(parentWidget());
        connect(dialog_, &ExportDialog::requested, this,
                [this](const QString& doing, const ExportWork& work) { start(doing, work); });
    }
    Plate dashboard{document_.view(), document_.cursor(), panels_()};
    dashboard.cursor.explained.reset();
    dialog_->offer(dashboard, panel, motion);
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
            const auto ask = [=, this, name = fileStem(document_.view().table->name) + ending] {
                askForFileToSave(parentWidget(), title, name, save);
            };
            afterNotice(parentWidget(), title, noticeOf ? noticeOf(*document_.view().run->fit) : QString(), ask);
        });
}

void ExportMenu::applySavedModel() {
    askForFileToOpen(parentWidget(), tr("Choose the saved model"), tr("Cutpoint models (*.%1)").arg(modelSuffix),
                     [this](const QString& model) {
                         askForFileToOpen(parentWidget(), tr("Choose the rows to score"), dataFileFilter(),
                                          [this, model](const QString& data) { applyModel(model, {.file = data}); });
                     });
}

/// Scores first, so that nobody names a file only to hear that a column is missing.
void ExportMenu::applyModel(const QString& modelPath, const DataSource& source) {
    start(tr("Scoring the rows…"), [this, modelPath, source](const Job& job) {
        try {
            const auto predictions = std::make_shared<const Predictions>(predict(loadModel(modelPath), source, job));
            const auto save = [this, predictions, inputs = filesOf(source) << modelPath](const QString& path) {
                start(
                    tr("Exporting…"), [=](const Job& writing) { return exportApplied(*predictions, path, writing); },
                    inputs);
            };
            return Exported{
                .then = [this, save, name = fileStem(QFileInfo(source.file).fileName()) + "-predictions.csv"] {
                    askForFileToSave(parentWidget(), tr("Save the predictions"), name, save);
                }};
        } catch (const InputError& error) {
            if (!error.remedy() || !ImportDialog::mends(error.remedy()->key))
                throw;
            return Exported{.then = [=, this, key = error.remedy()->key] { askHowToRead(modelPath, source, key); }};
        }
    });
}

void ExportMenu::askHowToRead(const QString& modelPath, const DataSource& source, const QString& key) {
    auto* dialog = new ImportDialog(source, key, parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] { applyModel(modelPath, dialog->source()); });
    dialog->open();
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
