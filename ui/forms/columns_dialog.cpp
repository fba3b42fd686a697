#include "ui/forms/columns_dialog.h"

#include "core/base/text.h"
#include "core/data/counts.h"
#include "core/data/row_filter.h"
#include "core/data/table_changes.h"
#include "core/experiment/feature_columns.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "core/settings/renaming.h"
#include "ui/charts/listing.h"
#include "ui/document/document.h"
#include "ui/forms/change_dialog.h"
#include "ui/forms/columns_model.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/picker.h"
#include "ui/forms/table_dialogs.h"
#include "ui/style/search_list.h"
#include "ui/style/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QStyledItemDelegate>
#include <QTableView>

namespace cutpoint {
namespace {

class BarsDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        paintCellMarks(*painter, screenTheme(), {.histogram = index.data(ColumnsModel::barsRole).value<QList<float>>()},
                       option.rect.adjusted(4, 0, 0, 0), 1.3 * screenTheme().textSize);
    }
};

/// A comma separates only before a space, since it may be a decimal mark.
QStringList typedValues(const QString& text) {
    static const QRegularExpression separator(R"(\s*(;|,\s)\s*)");
    return text.trimmed().split(separator, Qt::SkipEmptyParts);
}

} // namespace

ColumnsDialog::ColumnsDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), model_(new ColumnsModel(document, this)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Columns"));
    auto* search = new QLineEdit;
    identify(search, {"search", tr("Search"), tr("Lists only the columns whose names or descriptions hold this.")});
    search->setPlaceholderText(tr("Search"));
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, this, [this](const QString& words) {
        model_->search(words);
        view_->selectRow(0);
        showSelected();
    });

    auto* top = new QHBoxLayout;
    top->addWidget(search);
    top->addWidget(makeButton({"all", tr("Select all"), tr("Selects every column that is listed.")},
                              [this] { view_->selectAll(); }));
    top->addSpacing(screenTheme().textSize);
    top->addWidget(makeButton({"compute", tr("New column…"), tr("Computes a column from others, by a formula.")},
                              [this] { openFormulaDialog(document_, {}, this); }));
    top->addWidget(makeButton({"filter", tr("Filter rows…"), tr("Keeps only some of the rows.")},
                              [this] { openFilterDialog(document_, this); }));
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(makeTable(), 1);
    column->addLayout(makeEditors());
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(formula_, 0, Qt::AlignBottom);
    bottom->addWidget(problem_ = makeNote("problem"), 1);
    problem_->setForegroundRole(QPalette::WindowText);
    bottom->addWidget(makeButton({"close", tr("Close")}, [this] { accept(); }), 0, Qt::AlignBottom);
    column->addLayout(bottom);

    view_->selectRow(0);
    connectEditors();
    resizeForText(*this, {900, 580});
}

QWidget* ColumnsDialog::makeTable() {
    view_ = makeRowView(model_, "columns", tr("Columns"));
    view_->setItemDelegateForColumn(ColumnsModel::Histogram, new BarsDelegate(this));
    // The histograms are in the usual colour of a selection.
    QPalette quiet;
    quiet.setColor(QPalette::Highlight, quiet.color(QPalette::Mid));
    quiet.setColor(QPalette::HighlightedText, quiet.color(QPalette::Text));
    view_->setPalette(quiet);
    QHeaderView* header = view_->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setSectionsClickable(false);
    header->setStretchLastSection(true);
    constexpr std::array widthsInEms{14, 8, 10, 5, 6, 11};
    for (int part = 0; part < std::ssize(widthsInEms); ++part)
        header->resizeSection(part, widthsInEms[part] * screenTheme().textSize);
    follow(document_, view_, [this] {
        view_->setColumnHidden(ColumnsModel::Description,
                               std::ranges::all_of(model_->table().columns(), [](const Column& each) {
                                   return each.isComputed() || each.description.isEmpty();
                               }));
    });
    return view_;
}

QLayout* ColumnsDialog::makeEditors() {
    name_ = new QLineEdit;
    identify(name_, {"name", tr("Name"), tr("Type another to rename the column, in every figure and table.")});
    values_ = makeButton(
        {"values", tr("Rename or merge values…"), tr("Gives words to codes, or one name to several values.")},
        [this] { attempt([this](const Table&, const Column& column) { openLevelsDialog(document_, column, this); }); });
    formula_ = makeButton({"formula", tr("Formula…"), tr("Changes or removes this computed column.")}, [this] {
        attempt([this](const Table&, const Column& column) { openFormulaDialog(document_, column.name, this); });
    });
    counts_ = new QCheckBox(tr("Use as counts of rows"));
    identify(counts_, {"counts", counts_->text(), tr("A row with 12 here stands for 12 cases.")});
    type_ = makeComboBox({"type", tr("Type"), tr("A category gets one weight for each value. No choice loses cells.")});
    type_->addItems({tr("As found"), tr("Number"), tr("Category"), tr("Ignore")});
    missing_ = new QLineEdit;
    identify(missing_,
             {"missing", tr("Means missing"), tr("Values that stand for a missing cell, between semicolons.")});
    missing_->setPlaceholderText(tr("such as 0; -999"));
    log_ = new QCheckBox(tr("Use the logarithm"));
    identify(log_, {"log", log_->text(), tr("Draws in a long tail, such as that of incomes.")});
    literal_ = new QCheckBox(tr("Keep NA and 999 as values"));
    identify(literal_, {"literal", literal_->text(), tr("Otherwise they mean missing where they stand out.")});
    reference_ =
        new Picker({"reference", tr("Reference level"), tr("The level that the others are compared with.")}, [this] {
            const CodedCells* cells = selected().front()->coded();
            return Offer{.names = cells ? cells->levels : QStringList(), .picked = {reference_->currentText()}};
        });

    auto* grid = new QGridLayout;
    int place = 0;
    for (QWidget* control : std::array<QWidget*, 4>{name_, type_, missing_, reference_}) {
        grid->addWidget(new QLabel(control->accessibleName()), 0, place);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(control, 1, place);
        grid->setColumnStretch(place++, 1);
    }
    place = 0;
    for (QWidget* control : std::array<QWidget*, 4>{values_, counts_, literal_, log_})
        grid->addWidget(control, 2, place++);
    return grid;
}

void ColumnsDialog::connectEditors() {
    connect(type_, &QComboBox::activated, this, [this](int role) {
        editReadings([role](ColumnReading& reading) { reading.type = static_cast<ColumnRole>(role); });
    });
    connect(missing_, &QLineEdit::editingFinished, this, [this] {
        if (!missing_->isModified())
            return;
        missing_->setModified(false);
        editReadings([values = typedValues(missing_->text())](ColumnReading& reading) { reading.missing = values; });
    });
    connect(literal_, &QCheckBox::clicked, this,
            [this](bool literal) { editReadings([literal](ColumnReading& reading) { reading.literal = literal; }); });
    connect(name_, &QLineEdit::editingFinished, this, &ColumnsDialog::rename);
    connect(counts_, &QCheckBox::clicked, this, &ColumnsDialog::setCounts);
    connect(log_, &QCheckBox::clicked, this, &ColumnsDialog::setLogarithm);
    connect(reference_, &Picker::picked, this, [this](const QStringList& levels) { setReference(levels.front()); });
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ColumnsDialog::showSelected);
    follow(document_, this, [this] {
        selectAgain();
        showSelected();
    });
    // The dialog may well cover the place where the window shows it.
    const auto followProblem = [this, shown = std::make_shared<QString>()] {
        const QString problem = document_.problem() ? document_.problem()->message() : QString();
        if (std::exchange(*shown, problem) != problem)
            showProblem(problem);
    };
    connect(&document_, &Document::statusChanged, this, followProblem);
    connect(&document_, &Document::experimentChanged, this, [this] {
        if (!document_.problem())
            showProblem({});
    });
    followProblem();
}

void ColumnsDialog::showProblem(const QString& text) {
    problem_->setText(withoutKeys(text));
}

/// A renamed column stays selected, and a new one becomes so.
void ColumnsDialog::selectAgain() {
    const int rows = model_->rowCount();
    if (!view_->selectionModel()->hasSelection() && rows > 0)
        view_->selectRow(rows > lastRowCount_ ? rows - 1 : std::min(lastRow_, rows - 1));
}

std::vector<const Column*> ColumnsDialog::selected() const {
    std::vector<const Column*> columns;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            columns.push_back(&model_->columnAt(row));
    return columns;
}

void ColumnsDialog::attempt(const std::function<void(const Table&, const Column&)>& work) {
    const TablePtr table = editedTable(document_);
    const std::vector<Column>& shown = model_->table().columns();
    const Column* column = selected().front();
    try {
        // A column that was renamed a moment ago is known by its place.
        work(*table, table->columns().size() == shown.size() ? table->columns()[column - shown.data()]
                                                             : table->column(column->name));
    } catch (const InputError& error) {
        showProblem(error.message());
        showSelected();
    }
}

void ColumnsDialog::showSelected() {
    const std::vector<const Column*> columns = selected();
    const Column* single = columns.size() == 1 ? columns.front() : nullptr;
    name_->setEnabled(single != nullptr);
    values_->setEnabled(single != nullptr);
    formula_->setVisible(single && single->isComputed());
    counts_->setEnabled(single && single->isNumeric());
    counts_->setChecked(single && single->name == model_->table().repeatedBy);
    type_->setEnabled(!columns.empty());
    missing_->setEnabled(!columns.empty());
    literal_->setEnabled(!columns.empty());
    log_->setEnabled(std::ranges::any_of(columns, &Column::isNumeric));
    reference_->setEnabled(columns.size() == 1 && columns.front()->coded());
    if (!name_->isModified())
        name_->setText(single ? single->name : tr("%1 columns selected").arg(formatCount(columns.size())));
    if (columns.empty())
        return;
    lastRow_ = view_->currentIndex().row();
    lastRowCount_ = model_->rowCount();

    const Recipe& recipe = model_->recipe();
    const auto readingOf = [&](const Column* column) {
        const auto found = recipe.data.columns.find(column->sourceName());
        return found == recipe.data.columns.end() ? ColumnReading() : found->second;
    };
    const auto allShare = [&](auto member) {
        const ColumnReading first = readingOf(columns.front());
        return std::ranges::all_of(columns, [&](const Column* c) { return readingOf(c).*member == first.*member; });
    };
    const ColumnReading first = readingOf(columns.front());
    type_->setCurrentIndex(allShare(&ColumnReading::type) ? static_cast<int>(first.type) : -1);
    if (!missing_->isModified())
        missing_->setText(allShare(&ColumnReading::missing) ? first.missing.join("; ") : QString());
    literal_->setChecked(allShare(&ColumnReading::literal) && first.literal);
    const QSet<QString> logged(recipe.features.log.begin(), recipe.features.log.end());
    log_->setChecked(log_->isEnabled() && std::ranges::all_of(columns, [&](const Column* column) {
                         return !column->isNumeric() || logged.contains(column->name);
                     }));
    const auto level = recipe.features.reference.find(columns.front()->name);
    reference_->setSummary(!reference_->isEnabled()                   ? QString()
                           : level != recipe.features.reference.end() ? level->second
                                                                      : tr("The first in order"));
}

void ColumnsDialog::editReadings(const std::function<void(ColumnReading&)>& change) {
    Experiment experiment{model_->recipe(), document_.experiment().decision};
    auto& readings = experiment.recipe.data.columns;
    for (const Column* column : selected()) {
        ColumnReading& reading = readings[column->sourceName()];
        const ColumnRole before = reading.type;
        change(reading);
        if (reading.type != before)
            forgetTreatment(experiment.recipe.features, column->name);
        if (reading == ColumnReading())
            readings.erase(column->sourceName());
    }
    document_.edit(experiment, field(keys::dataColumns).label);
}

void ColumnsDialog::rename() {
    if (!name_->isModified() || selected().size() != 1)
        return;
    name_->setModified(false);
    const QString name = name_->text();
    attempt([&](const Table& table, const Column& column) {
        if (name != column.name)
            document_.edit(withColumnRenamed(withLabelKept(document_), table, column, name), tr("Rename column"));
    });
}

void ColumnsDialog::setCounts(bool wanted) {
    attempt([&](const Table& table, const Column& column) {
        Experiment experiment = withLabelKept(document_);
        DataSource& source = experiment.recipe.data;
        // A positive class that was guessed from the rows' numbers is guessed again from the cases'.
        experiment.recipe.label.positive = document_.experiment().recipe.label.positive;
        source.counts = wanted ? column.name : table.ownCounts.isEmpty() ? QString() : QString(noCounts);
        if (wanted && table.find(experiment.recipe.label.column) == &column)
            throw InputError(tr("The label cannot also be the counts."));
        // A 999 that was taken for missing is a count once the file is read again.
        if (wanted && column.missingCodes.isEmpty()) {
            const TablePtr whole = withColumnChanges(tableAsRead(document_.view().table), source, Job());
            Warnings unused;
            repeatedRows(*whole, whole->column(column.name), filteredRows(*whole, source, unused));
        }
        document_.edit(experiment, field(keys::dataCounts).label);
    });
}

void ColumnsDialog::setLogarithm(bool wanted) {
    Experiment experiment{model_->recipe(), document_.experiment().decision};
    QStringList& log = experiment.recipe.features.log;
    QSet<QString> names(log.begin(), log.end());
    for (const Column* column : selected()) {
        names.remove(column->name);
        if (wanted && column->isNumeric())
            names << column->name;
    }
    log = names.values();
    log.sort();
    document_.edit(experiment, field(keys::featuresLog).label);
}

void ColumnsDialog::setReference(const QString& level) {
    Experiment experiment{model_->recipe(), document_.experiment().decision};
    for (const Column* column : selected())
        experiment.recipe.features.reference[column->name] = level;
    document_.edit(experiment, field(keys::featuresReference).label);
}

} // namespace cutpoint
