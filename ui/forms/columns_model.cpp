#include "ui/forms/columns_model.h"

#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "core/experiment/feature_columns.h"
#include "core/figures/column_row.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/style/pick_list.h"
#include "ui/style/theme.h"

namespace cutpoint {
namespace {

/// Settings that were typed, or made for another file, may name a column in other letter case.
Recipe speltAs(const Table& table, Recipe recipe) {
    const auto spelling = [](const Table& among) {
        return [&among](const QString& name) { return among.find(name) ? among.find(name)->name : name; };
    };
    for (const auto& [name, reading] : std::exchange(recipe.data.columns, {}))
        recipe.data.columns[spelling(tableAsRead(table))(name)] = reading;
    renameColumns(recipe.features, spelling(table));
    return recipe;
}

} // namespace

ColumnsModel::ColumnsModel(Document& document, QObject* parent) : QAbstractTableModel(parent), document_(document) {
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &ColumnsModel::summariseWanted);
    follow(document, this, [this] { followDocument(); });
}

int ColumnsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

int ColumnsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : PartCount;
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto part = static_cast<Part>(index.column());
    if (role == Qt::DisplayRole)
        return cellAt(index.row(), part).text;
    if (role == Qt::ToolTipRole && part != Histogram)
        return asPlainText(cellAt(index.row(), part).text);
    return role == barsRole ? QVariant::fromValue(cellAt(index.row(), part).histogram) : QVariant();
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Column"), tr("Histogram"), tr("Range"),      tr("Missing"),
                       tr("Type"),   tr("Settings"),  tr("Description")}
        .value(section);
}

void ColumnsModel::search(const QString& words) {
    beginResetModel();
    words_ = words;
    QStringList texts;
    for (const Column& column : table_->columns())
        texts << (column.isComputed() ? column.name : column.name + '\n' + column.description);
    shown_ = matchingNames(texts, words);
    endResetModel();
}

void ColumnsModel::followDocument() {
    if (const TablePtr& table = document_.view().table; table != table_) {
        worker_.cancel();
        summaries_.clear();
        wanted_.clear();
        table_ = table;
        // The same columns, read another way, stay selected.
        if (const QStringList names = table->names(); std::exchange(names_, names) != names)
            search(words_);
    }
    recipe_ = speltAs(*table_, document_.experiment().recipe);
    showChanges();
}

Sheet::Cell ColumnsModel::cellAt(int row, Part part) const {
    if (part == Description)
        return {columnAt(row).isComputed() ? QString() : columnAt(row).description};
    if (part == Name || part == Settings)
        return {part == Name ? columnAt(row).name : settingsOf(columnAt(row))};
    if (const auto found = summaries_.find(shown_[row]); found != summaries_.end())
        return found->second[part];
    wanted_.insert(shown_[row]);
    soon_.start();
    return {};
}

void ColumnsModel::summariseWanted() {
    if (worker_.busy())
        return;
    worker_.start(
        [table = table_, wanted = std::exchange(wanted_, {})](const Job& job) {
            decltype(summaries_) made;
            for (const int place : wanted) {
                job.checkpoint();
                const Column& column = table->columns()[place];
                made[place] = columnRow(column, summarise(column, table->rowCount()));
            }
            return made;
        },
        [this](const decltype(summaries_)& made) {
            summaries_.insert(made.begin(), made.end());
            // Painting asks again for those that are still in sight.
            wanted_.clear();
            showChanges();
        },
        [](const InputError&) {});
}

QString ColumnsModel::settingsOf(const Column& column) const {
    QStringList parts;
    const ColumnReading reading = readingOf(recipe_.data, *table_, column);
    if (column.isComputed())
        parts << "= " + column.description;
    if (!column.formerName.isEmpty())
        parts << tr("was %1").arg(column.formerName);
    if (column.name == table_->repeatedBy)
        parts << tr("counts");
    if (!reading.levels.empty())
        parts << tr("values renamed");
    if (!reading.missing.isEmpty())
        parts << tr("missing: %1").arg(reading.missing.join("; "));
    if (recipe_.features.log.contains(column.name))
        parts << tr("logarithm");
    if (const auto found = recipe_.features.reference.find(column.name); found != recipe_.features.reference.end())
        parts << tr("reference: %1").arg(found->second);
    return parts.join(", ");
}

void ColumnsModel::showChanges() {
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, PartCount - 1));
}

} // namespace cutpoint
