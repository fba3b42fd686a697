#include "ui/style/pick_list.h"

#include "ui/style/theme.h"

namespace cutpoint {

std::vector<int> matchingNames(const QStringList& names, const QString& words) {
    const QString sought = words.trimmed();
    std::vector<int> places;
    for (int place = 0; place < names.size(); ++place)
        if (names[place].contains(sought, Qt::CaseInsensitive))
            places.push_back(place);
    return places;
}

PickList::PickList(Offer offer, QObject* parent)
    : QAbstractTableModel(parent), offer_(std::move(offer)), shown_(matchingNames(offer_.names, {})) {
    for (const QString& name : std::as_const(offer_.names))
        picked_.push_back(offer_.picked.contains(name));
}

int PickList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

int PickList::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 2;
}

QVariant PickList::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const int row = index.row();
    if (role == Qt::ToolTipRole)
        return asPlainText(nameAt(row));
    if (role == Qt::DisplayRole)
        return index.column() == 0 ? nameAt(row) : offer_.details.value(shown_[row]);
    if (index.column() == 0 && role == Qt::CheckStateRole && offer_.many)
        return isPicked(row) ? Qt::Checked : Qt::Unchecked;
    if (index.column() == 1 && role == Qt::ForegroundRole)
        return screenTheme().colour(Ink::Muted);
    if (index.column() == 1 && role == Qt::TextAlignmentRole)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    return {};
}

void PickList::search(const QString& words) {
    beginResetModel();
    shown_ = matchingNames(offer_.names, words);
    endResetModel();
}

void PickList::tick(int firstRow, int lastRow, bool ticked) {
    for (int row = firstRow; row <= lastRow; ++row)
        picked_[shown_[row]] = ticked;
    if (firstRow <= lastRow)
        Q_EMIT dataChanged(index(firstRow, 0), index(lastRow, 0));
}

QStringList PickList::picked() const {
    QStringList names;
    for (qsizetype place = 0; place < offer_.names.size(); ++place)
        if (picked_[place])
            names << offer_.names[place];
    return names;
}

} // namespace cutpoint
