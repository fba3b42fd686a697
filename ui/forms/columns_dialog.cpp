#include "ui/forms/columns_dialog.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/charts/listing.h"
#include "ui/document/document.h"
#include "ui/forms/columns_model.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/picker.h"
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
    identify(search, {"search", tr("Search"), tr("Lists only the columns whose names hold this.")});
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
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(makeTable(), 1);
    column->addLayout(makeEditors());
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(problem_ = makeNote("problem"), 1);
    problem_->setForegroundRole(QPalette::WindowText);
    bottom->addWidget(makeButton({"close", tr("Close")}, [this] { accept(); }), 0, Qt::AlignBottom);
    column->addLayout(bottom);

    connectEditors();
    view_->selectRow(0);
    resize(QSize(800, 540) * screenTheme().scale());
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
    constexpr std::array widthsInEms{17, 8, 12, 6, 7};
    for (int part = 0; part < std::ssize(widthsInEms); ++part)
        header->resizeSection(part, widthsInEms[part] * screenTheme().textSize);
    return view_;
}

QLayout* ColumnsDialog::makeEditors() {
    selection_ = new ElidedLabel("selection");
    QFont bold;
    bold.setBold(true);
    selection_->setFont(bold);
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
    grid->addWidget(selection_, 0, 0, 1, 4);
    int place = 0;
    for (QWidget* control : std::array<QWidget*, 4>{type_, missing_, reference_, log_}) {
        if (control != log_)
            grid->addWidget(new QLabel(control->accessibleName()), 1, place);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(control, 2, place);
        grid->setColumnStretch(place++, 1);
    }
    grid->addWidget(literal_, 3, 1, 1, 2);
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
    connect(log_, &QCheckBox::clicked, this, &ColumnsDialog::setLogarithm);
    connect(reference_, &Picker::picked, this, [this](const QStringList& levels) { setReference(levels.front()); });
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ColumnsDialog::showSelected);
    follow(document_, this, [this] { showSelected(); });
    // The dialog may well cover the place where the window shows it.
    const auto showProblem = [this] {
        problem_->setText(document_.problem() ? withoutKeys(document_.problem()->message()) : QString());
    };
    connect(&document_, &Document::statusChanged, this, showProblem);
    showProblem();
}

std::vector<const Column*> ColumnsDialog::selected() const {
    std::vector<const Column*> columns;
    for (const QItemSelectionRange& range : view_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            columns.push_back(&model_->columnAt(row));
    return columns;
}

void ColumnsDialog::showSelected() {
    const std::vector<const Column*> columns = selected();
    type_->setEnabled(!columns.empty());
    missing_->setEnabled(!columns.empty());
    literal_->setEnabled(!columns.empty());
    log_->setEnabled(std::ranges::any_of(columns, &Column::isNumeric));
    reference_->setEnabled(columns.size() == 1 && columns.front()->coded());
    selection_->setText(columns.size() == 1 ? columns.front()->name
                                            : tr("%1 columns selected").arg(formatCount(columns.size())));
    if (columns.empty())
        return;

    const Recipe& recipe = model_->recipe();
    const auto readingOf = [&](const Column* column) {
        const auto found = recipe.data.columns.find(column->name);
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
    FeatureSettings& features = experiment.recipe.features;
    QSet<QString> retyped;
    for (const Column* column : selected()) {
        ColumnReading& reading = readings[column->name];
        const ColumnRole before = reading.type;
        change(reading);
        if (reading.type != before)
            retyped << column->name;
        if (reading == ColumnReading())
            readings.erase(column->name);
    }
    // A logarithm is for numbers and a reference level for categories, so neither outlives the type.
    features.log.removeIf([&](const QString& name) { return retyped.contains(name); });
    std::erase_if(features.reference, [&](const auto& level) { return retyped.contains(level.first); });
    document_.edit(experiment, field(keys::dataColumns).label);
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
