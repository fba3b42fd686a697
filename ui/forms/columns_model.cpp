#include "ui/forms/columns_model.h"

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/pick_list.h"
#include "ui/style/theme.h"

namespace cutpoint {

QString columnKind(const Column& column) {
    if (column.ignored || column.identifier)
        return column.ignored ? Text::tr("Ignored") : Text::tr("Identifier");
    return std::array{Text::tr("Number"), Text::tr("Category"), Text::tr("Date"),
                      Text::tr("Text")}[static_cast<std::size_t>(column.type)];
}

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
        return textAt(index.row(), part);
    if (role == Qt::ToolTipRole && part != Histogram)
        return asPlainText(textAt(index.row(), part));
    if (role == Qt::TextAlignmentRole && part == Missing)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    const ColumnSummary* summary = role == barsRole ? summaryAt(index.row()) : nullptr;
    if (!summary)
        return {};
    QList<float> bars;
    for (const std::size_t count : summary->histogram)
        bars << static_cast<float>(count) /
                    static_cast<float>(std::max<std::size_t>(1, std::ranges::max(summary->histogram)));
    return QVariant::fromValue(bars);
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Column"), tr("Type"), tr("Values"), tr("Missing"), tr("Histogram"), tr("Settings")}.value(
        section);
}

void ColumnsModel::search(const QString& words) {
    beginResetModel();
    words_ = words;
    shown_ = matchingNames(names_, words);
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
    showChanges();
}

const ColumnSummary* ColumnsModel::summaryAt(int row) const {
    if (const auto found = summaries_.find(shown_[row]); found != summaries_.end())
        return &found->second;
    wanted_.insert(shown_[row]);
    soon_.start();
    return nullptr;
}

void ColumnsModel::summariseWanted() {
    if (worker_.busy())
        return;
    worker_.start(
        [table = table_, wanted = std::exchange(wanted_, {})](const Job& job) {
            std::map<int, ColumnSummary> made;
            for (const int place : wanted) {
                job.checkpoint();
                made[place] = summarise(table->columns()[place], table->rowCount());
            }
            return made;
        },
        [this](const std::map<int, ColumnSummary>& made) {
            summaries_.insert(made.begin(), made.end());
            // Painting asks again for those that are still in sight.
            wanted_.clear();
            showChanges();
        },
        [](const InputError&) {});
}

QString ColumnsModel::textAt(int row, Part part) const {
    const Column& column = columnAt(row);
    if (part == Name || part == Type || part == Settings)
        return part == Name ? column.name : part == Type ? columnKind(column) : settingsOf(column);
    const ColumnSummary* summary = summaryAt(row);
    if (!summary || part == Histogram)
        return {};
    if (part == Missing)
        return formatCount(summary->missing);
    if (summary->range)
        return tr("%1 to %2").arg(formatNumber(summary->range->first), formatNumber(summary->range->second));
    return tr("%1 distinct").arg(formatCount(summary->levels));
}

QString ColumnsModel::settingsOf(const Column& column) const {
    const Recipe& recipe = document_.experiment().recipe;
    QStringList parts;
    if (const auto found = recipe.data.columns.find(column.name);
        found != recipe.data.columns.end() && !found->second.missing.isEmpty())
        parts << tr("missing: %1").arg(found->second.missing.join("; "));
    if (recipe.features.log.contains(column.name))
        parts << tr("logarithm");
    if (const auto found = recipe.features.reference.find(column.name); found != recipe.features.reference.end())
        parts << tr("reference: %1").arg(found->second);
    return parts.join(", ");
}

void ColumnsModel::showChanges() {
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, PartCount - 1));
}

} // namespace cutpoint
