#include "ui/panels/listing_model.h"

namespace cutpoint {

void ListingModel::setListing(Listing listing) {
    if (!listing.sameShapeAs(listing_)) {
        beginResetModel();
        listing_ = std::move(listing);
        endResetModel();
        return;
    }
    listing_ = std::move(listing);
    if (rowCount() > 0 && columnCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void ListingModel::setPicturesPerRow(int count) {
    if (count == picturesPerRow_)
        return;
    beginResetModel();
    picturesPerRow_ = count;
    endResetModel();
}

std::optional<int> ListingModel::listedRow(const QModelIndex& index) const {
    const int row = listing_.asPictures() ? index.row() * picturesPerRow_ + index.column() : index.row();
    return index.isValid() && row < listing_.rowCount() ? std::optional(row) : std::nullopt;
}

int ListingModel::rowCount(const QModelIndex& parent) const {
    if (parent.isValid())
        return 0;
    return listing_.asPictures() ? (listing_.rowCount() + picturesPerRow_ - 1) / picturesPerRow_ : listing_.rowCount();
}

int ListingModel::columnCount(const QModelIndex& parent) const {
    if (parent.isValid())
        return 0;
    return listing_.asPictures() ? picturesPerRow_ : listing_.columnCount();
}

QVariant ListingModel::data(const QModelIndex& index, int role) const {
    const auto row = listedRow(index);
    if (!row || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString text = listing_.asPictures() ? listing_.describeRow(*row) : listing_.cell(*row, index.column()).text;
    if (role == Qt::DisplayRole)
        return text;
    // Only free text is ever too long for its column.
    return listing_.asPictures() || text.size() > 60 ? asPlainText(text.left(2000)) : QVariant();
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || listing_.asPictures() || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole) {
        const bool numbers = listing_.rowCount() > 0 && listing_.cell(0, section).number;
        return (Qt::AlignVCenter | (numbers ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    return role == Qt::DisplayRole ? listing_.header(section) : QVariant();
}

} // namespace cutpoint
