#include "ui/panels/listing_model.h"

namespace cutpoint {

void ListingModel::setListing(Listing listing) {
    const auto keepsHeading = [&](int column) {
        return !listing.asPictures() && column < std::min(listing.columnCount(), listing_.columnCount()) &&
               listing.header(column) == listing_.header(column);
    };
    if (query_.sortColumn && !keepsHeading(*query_.sortColumn))
        query_.sortColumn.reset();
    if (!keepsHeading(0) || !listing.isSearchable())
        query_.search.clear();
    const bool readsOutcomes = !query_.search.isEmpty() || query_.sortColumn == Listing::outcomeColumn;
    const bool keepsOrder = listing.sameCellsAs(listing_, readsOutcomes);

    if (listing.sameShapeAs(listing_)) {
        listing_ = std::move(listing);
        announceCells();
    } else {
        beginResetModel();
        listing_ = std::move(listing);
        order_.reset();
        endResetModel();
    }
    if (!keepsOrder)
        arrange();
}

void ListingModel::setPicturesPerRow(int count) {
    if (count == picturesPerRow_)
        return;
    beginResetModel();
    picturesPerRow_ = count;
    endResetModel();
}

void ListingModel::setQuery(const ListingQuery& query) {
    query_ = query;
    arrange();
}

void ListingModel::arrange() {
    constexpr qint64 mostCellsAtOnce = 20000;
    if (arranger_)
        arranger_->cancel();
    const auto work = [listing = listing_, query = query_](const Job& job) {
        return query.isEmpty() ? Order() : std::make_shared<const std::vector<int>>(arrangedRows(listing, query, job));
    };
    // A few rows of a large table may still have a million levels to search.
    const qint64 rows = listing_.table() ? static_cast<qint64>(listing_.table()->rowCount()) : listing_.rowCount();
    if (query_.isEmpty() || rows * listing_.columnCount() <= mostCellsAtOnce) {
        setOrder(work(Job()));
        return;
    }
    if (!arranger_)
        arranger_.emplace();
    arranger_->start(
        work, [this](const Order& order) { setOrder(order); }, [this](const InputError&) { setOrder({}); });
    Q_EMIT arranged();
}

void ListingModel::setOrder(Order order) {
    if ((order ? static_cast<int>(order->size()) : listing_.rowCount()) != listedCount()) {
        beginResetModel();
        order_ = std::move(order);
        endResetModel();
    } else if (order != order_) {
        order_ = std::move(order);
        announceCells();
    }
    Q_EMIT arranged();
}

void ListingModel::announceCells() {
    if (rowCount() > 0 && columnCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::optional<int> ListingModel::listedRow(const QModelIndex& index) const {
    const int place = listing_.asPictures() ? index.row() * picturesPerRow_ + index.column() : index.row();
    if (!index.isValid() || place >= listedCount())
        return {};
    return order_ ? (*order_)[place] : place;
}

std::function<Sheet(const Job&)> ListingModel::sheetMaker() const {
    return [listing = listing_, order = order_, count = listedCount()](const Job& job) {
        Sheet sheet;
        for (int column = 0; column < listing.columnCount(); ++column)
            sheet.headers << listing.header(column);
        for (int place = 0; place < count; ++place) {
            job.checkpoint();
            auto& cells = sheet.rows.emplace_back();
            for (int column = 0; column < listing.columnCount(); ++column)
                cells.push_back(listing.wholeCell(order ? (*order)[place] : place, column));
        }
        return sheet;
    };
}

int ListingModel::rowCount(const QModelIndex& parent) const {
    if (parent.isValid())
        return 0;
    return listing_.asPictures() ? (listedCount() + picturesPerRow_ - 1) / picturesPerRow_ : listedCount();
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
    // Words may be cut short to keep the numbers in view.
    const bool mayBeCut = listing_.asPictures() || (text.size() > 10 && !listing_.holdsNumbers(index.column()));
    return mayBeCut ? asPlainText(text.left(2000)) : QVariant();
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || listing_.asPictures() || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (listing_.holdsNumbers(section) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    if (role == Qt::ToolTipRole)
        return asPlainText(listing_.header(section) + '\n' + tr("Click to sort."));
    return role == Qt::DisplayRole ? listing_.header(section) : QVariant();
}

} // namespace cutpoint
