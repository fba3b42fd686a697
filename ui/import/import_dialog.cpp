#include "ui/import/import_dialog.h"

#include "ui/import/encoding_chooser.h"
#include "ui/import/import_preview.h"
#include "ui/import/override_box.h"
#include "ui/style/button_box.h"
#include "ui/style/number_entry.h"
#include "ui/style/widgets.h"

#include <QFileInfo>
#include <QFontDatabase>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableWidget>

namespace cutpoint {
namespace {

constexpr int automaticSkip = -1;

QString headerValue(std::optional<bool> header) {
    return header ? QVariant(*header).toString() : QString();
}

QLabel* plainLabel(const char* name) {
    QLabel* label = wrappedLabel();
    label->setObjectName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

ImportDialog::ImportDialog(DataSource source, const QString& key, QWidget* parent)
    : QDialog(parent), original_(std::move(source)), startKey_(key), form_(new QFormLayout), views_(new QTabWidget),
      rows_(new QTableWidget), text_(new QPlainTextEdit), encodings_(new EncodingChooser),
      summary_(plainLabel("summary")), message_(plainLabel("message")), progress_(new QProgressBar) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(original_.file).fileName()));
    addFields();
    addViews();

    auto* buttons = new ButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    open_ = buttons->button(QDialogButtonBox::Open);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, [this] { worker_.cancel(); });

    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(16);
    layout->addLayout(form_, 0, 0, 3, 1);
    layout->addWidget(views_, 0, 1, 1, 2);
    layout->addWidget(summary_, 1, 1, 1, 2);
    layout->addWidget(message_, 2, 1, 1, 2);
    layout->addWidget(progress_, 3, 0);
    layout->addWidget(buttons, 3, 2);
    layout->setRowStretch(0, 1);
    layout->setColumnStretch(1, 1);
    resizeForText(*this, {940, 560});
    focusField(key);
    read();
}

bool ImportDialog::handles(const QString& key) {
    static const QStringList names = {"sheet", "encoding", "separator", "decimal", "header", "skip"};
    return key.section('.', -2, -2) == "data" && names.contains(key.section('.', -1));
}

void ImportDialog::addFields() {
    sheet_ = new OverrideBox({}, original_.sheet);
    encoding_ = new OverrideBox(OverrideBox::encodings(), original_.encoding);
    separator_ = new OverrideBox(OverrideBox::separators(), original_.separator);
    decimal_ = new OverrideBox(OverrideBox::decimalMarks(), original_.decimal);
    header_ = new OverrideBox(OverrideBox::headers(), headerValue(original_.header));
    skip_ = new IntegerSpinBox;
    skip_->setRange(automaticSkip, 1'000'000);
    skip_->setSpecialValueText(tr("Automatic"));
    skip_->setValue(original_.skip.value_or(automaticSkip));

    form_->setVerticalSpacing(8);
    form_->setRowWrapPolicy(QFormLayout::WrapAllRows);
    addField("sheet", tr("&Sheet"), tr("The sheet of a workbook, or the file in a zip, that holds the table."), sheet_);
    addField("encoding", tr("&Encoding"), tr("The right one shows accents and other scripts as they should be."),
             encoding_);
    addField("separator", tr("Se&parator"), tr("The character between the cells of a row."), separator_);
    addField("decimal", tr("&Decimal mark"), tr("The other mark is then taken to group thousands."), decimal_);
    addField("skip", tr("&Lines to skip"), tr("The number of lines above the table, such as titles."), skip_);
    addField("header", tr("&First row holds"), tr("Without names, the columns are column_1, column_2 and so on."),
             header_);
    form_->setRowVisible(sheet_, !original_.sheet.isEmpty());

    for (const OverrideBox* box : {sheet_, encoding_, separator_, decimal_, header_})
        connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
    connect(skip_, &QSpinBox::valueChanged, this, &ImportDialog::read);
}

void ImportDialog::addField(const char* name, const QString& label, const QString& help, QWidget* field) {
    field->setObjectName(name);
    field->setAccessibleName(QString(label).remove('&'));
    field->setToolTip(help);
    form_->addRow(label, field);
}

void ImportDialog::addViews() {
    rows_->setAccessibleName(tr("The rows as they are read"));
    rows_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    rows_->setSelectionMode(QAbstractItemView::NoSelection);
    rows_->setTabKeyNavigation(false);
    rows_->setWordWrap(false);
    rows_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);
    text_->setAccessibleName(tr("The first lines of the file"));
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    views_->addTab(rows_, tr("&Table"));
    views_->addTab(text_, tr("As &written"));
    views_->setTabVisible(views_->addTab(encodings_, tr("E&ncodings")), false);
    connect(encodings_, &EncodingChooser::chosen, this, [this](const QString& encoding) {
        encoding_->setCurrentIndex(encoding_->findData(encoding));
        opensOnceRead_ = true;
    });

    progress_->setAccessibleName(tr("Reading progress"));
    progress_->setTextVisible(false);
    progress_->hide();
    progressTimer_.setInterval(100);
    progressTimer_.callOnTimeout(this, [this] {
        progress_->setVisible(worker_.busy());
        if (const Job* job = worker_.job())
            progress_->setValue(static_cast<int>(100 * job->progress()));
        else
            progressTimer_.stop();
    });
}

void ImportDialog::focusField(const QString& key) {
    if (handles(key))
        findChild<QWidget*>(key.section('.', -1))->setFocus();
}

DataSource ImportDialog::source() const {
    DataSource source = original_;
    source.sheet = sheet_->value();
    source.encoding = encoding_->value();
    source.separator = separator_->value();
    source.decimal = decimal_->value();
    source.header = header_->value().isEmpty() ? std::nullopt : std::optional(header_->value() == headerValue(true));
    source.skip = skip_->value() == automaticSkip ? std::nullopt : std::optional(skip_->value());
    return source;
}

void ImportDialog::read() {
    opensOnceRead_ = false;
    open_->setEnabled(false);
    summary_->setText(tr("Reading…"));
    progressTimer_.start();
    worker_.start([source = source()](const Job& job) { return previewImport(source, job); },
                  [this](const ImportPreview& preview) { showPreview(preview); },
                  [this](const InputError& error) { showPreview({.error = error}); });
}

void ImportDialog::showPreview(const ImportPreview& preview) {
    showGuesses(preview);
    showRows(preview);
    const bool hasText = !preview.findings.firstLines.isEmpty();
    const bool failedBefore = !views_->isTabEnabled(0);
    text_->setPlainText(preview.findings.firstLines);
    views_->setTabVisible(1, hasText);
    views_->setTabEnabled(0, !preview.error || !hasText);
    if (failedBefore && !preview.error)
        views_->setCurrentWidget(rows_);
    const bool offersEncodings = encodings_->offer(preview.findings.undecoded);
    views_->setTabVisible(2, offersEncodings);
    if (offersEncodings)
        views_->setCurrentWidget(encodings_);

    QFont bold = font();
    bold.setBold(true);
    summary_->setFont(preview.error ? bold : font());
    summary_->setText(offersEncodings ? tr("Click the words that look right, and the file opens.")
                      : preview.error ? tr("The file cannot be read this way.")
                                      : preview.summary);
    message_->setText(withoutKeys(preview.error ? preview.error->message() : preview.notes.join('\n')));
    message_->setVisible(!message_->text().isEmpty());
    open_->setEnabled(!preview.error);
    focusField(std::exchange(startKey_, {}));
    if (std::exchange(opensOnceRead_, false) && !preview.error)
        accept();
}

void ImportDialog::showGuesses(const ImportPreview& preview) {
    const Findings& found = preview.findings;
    OverrideBox::Choices sheets;
    for (const QString& name : found.sheets.mid(0, 1000))
        sheets.append({name, name});
    sheet_->addChoices(sheets);
    form_->setRowVisible(sheet_, sheet_->count() > 1);

    sheet_->showGuess(found.sheet);
    encoding_->showGuess(found.encoding);
    separator_->showGuess(found.separator);
    decimal_->showGuess(found.decimal);
    header_->showGuess(headerValue(found.header));
    if (skip_->value() == automaticSkip)
        skip_->setSpecialValueText(found.skip ? tr("Automatic: %1").arg(*found.skip) : tr("Automatic"));

    // After an error it is not known which settings apply to the format.
    const bool unknown = preview.error.has_value();
    form_->setRowVisible(encoding_, unknown || !found.encoding.isEmpty() || !encoding_->value().isEmpty());
    form_->setRowVisible(separator_, unknown || !found.separator.isEmpty());
    for (QWidget* field : std::initializer_list<QWidget*>{decimal_, skip_, header_})
        form_->setRowVisible(field, unknown || found.header.has_value());
}

void ImportDialog::showRows(const ImportPreview& preview) {
    rows_->clear();
    rows_->setRowCount(static_cast<int>(preview.rows.size()));
    rows_->setColumnCount(static_cast<int>(preview.headings.size()));
    rows_->setHorizontalHeaderLabels(preview.headings);
    const QFontMetrics metrics = rows_->fontMetrics();
    for (int column = 0; column < rows_->columnCount(); ++column) {
        int width = rows_->horizontalHeader()->sectionSizeHint(column);
        for (int row = 0; row < rows_->rowCount(); ++row) {
            auto* cell = new QTableWidgetItem(preview.rows[row][column]);
            cell->setTextAlignment(Qt::AlignVCenter | (preview.numeric[column] ? Qt::AlignRight : Qt::AlignLeft));
            rows_->setItem(row, column, cell);
            width = std::max(width, metrics.horizontalAdvance(cell->text()));
        }
        rows_->setColumnWidth(column, width + metrics.height());
    }
}

} // namespace cutpoint
