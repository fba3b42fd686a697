#include "ui/export/scoring.h"

#include "core/base/text.h"
#include "core/io/read_table.h"
#include "core/project/project.h"
#include "ui/forms/file_choice.h"
#include "ui/import/import_dialog.h"
#include "ui/panels/listing_view.h"
#include "ui/style/button_box.h"
#include "ui/style/widgets.h"

#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace cutpoint {
namespace {

QString summaryOf(const Predictions& predictions) {
    const QString rows = formatCount(predictions.csv.rows.size());
    QStringList lines{
        predictions.calledPositive
            ? Text::tr("Rows called positive: %1 of %2.").arg(formatCount(*predictions.calledPositive), rows)
            : Text::tr("Rows scored: %1.").arg(rows)};
    for (const Warning& warning : predictions.warnings)
        lines << warning.message;
    return lines.join('\n');
}

/// What was added comes first, so that it is in view beside a wide table, and is rounded for reading.
TablePtr withCallsFirst(const Predictions& predictions) {
    std::vector<Column> columns = predictions.csv.table.columns();
    for (Column& column : std::span(columns).subspan(predictions.ownColumns)) {
        if (!column.isNumeric())
            continue;
        Buffer<double> values = column.values(predictions.csv.table.allRows());
        for (double& value : values)
            value = std::round(1e4 * value) / 1e4;
        column = Column::ofNumbers(column.name, std::move(values));
    }
    std::ranges::rotate(columns, columns.begin() + static_cast<std::ptrdiff_t>(predictions.ownColumns));
    return std::make_shared<const Table>(std::move(columns), predictions.csv.table.rowCount());
}

} // namespace

Scoring::Scoring(Starter start, QWidget* window) : QObject(window), start_(std::move(start)), window_(window) {}

void Scoring::useRun(const RunPtr& run, const Threshold& threshold) {
    askForRows({[run, threshold] { return modelOf(*run, threshold); }});
}

void Scoring::useSavedModel() {
    askForFileToOpen(window_, tr("Choose the saved model"), tr("Cutpoint models (*.%1)").arg(modelSuffix),
                     [this](const QString& path) { askForRows({[path] { return loadModel(path); }, {path}}); });
}

void Scoring::askForRows(const Scorer& scorer) {
    askForFileToOpen(window_, tr("Choose the rows to score"), dataFileFilter(),
                     [this, scorer](const QString& path) { score(scorer, {.file = path}); });
}

void Scoring::score(const Scorer& scorer, const DataSource& source) {
    const auto work = [this, scorer, source](const Job& job) {
        try {
            const auto predictions =
                std::make_shared<const Predictions>(predict(scorer.model(), source, job, Reasons::Given));
            return Exported{.then = [=, this] { show(predictions, source.file, filesOf(source) + scorer.files); }};
        } catch (const InputError& error) {
            if (!error.remedy() || !ImportDialog::handles(error.remedy()->key))
                throw;
            return Exported{.then = [=, this, key = error.remedy()->key] { askHowToRead(scorer, source, key); }};
        }
    };
    start_(tr("Scoring the rows…"), work, {});
}

void Scoring::askHowToRead(const Scorer& scorer, const DataSource& source, const QString& key) {
    auto* dialog = new ImportDialog(source, key, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] { score(scorer, dialog->source()); });
    dialog->open();
}

void Scoring::show(const std::shared_ptr<const Predictions>& predictions, const QString& file,
                   const QStringList& inputs) {
    const QString name = QFileInfo(file).fileName();
    auto* dialog = new QDialog(window_);
    dialog->setObjectName("scoredFile");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Scores of %1").arg(name));
    dialog->resize(window_->size() * 0.8);

    QLabel* summary = wrappedLabel(withoutKeys(summaryOf(*predictions)));
    summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* rows = new ListingView(dialog);
    rows->setAccessibleName(tr("Scored rows"));
    rows->showListing(Listing(RowList{withCallsFirst(*predictions)}, {}), nullptr);
    auto* buttons = new ButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Save)->setText(tr("Save…"));
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(summary);
    layout->addWidget(rows, 1);
    layout->addWidget(buttons);

    const auto save = [=, this](const QString& path) {
        dialog->accept();
        const auto write = [=](const Job& job) {
            writePredictions(*predictions, path, job);
            return saved(path);
        };
        start_(tr("Exporting…"), write, inputs);
    };
    connect(buttons, &QDialogButtonBox::accepted, dialog,
            [=] { askForTableToSave(dialog, tr("Save the predictions"), fileStem(name) + "-predictions.csv", save); });
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace cutpoint
