#pragma once

#include "ui/charts/listing_order.h"
#include "ui/document/worker.h"

#include <QAbstractTableModel>

namespace cutpoint {

/// A Listing for an item view, sorted and searched. Pictures flow through the cells, row by row.
class ListingModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const Listing& listing() const { return listing_; }
    /// A listing of the same shape keeps the view where it is. The query stays while its headings do.
    void setListing(Listing listing);
    void setPicturesPerRow(int count);

    const ListingQuery& query() const { return query_; }
    /// A long listing is arranged off the UI thread, and keeps its old order until then.
    void setQuery(const ListingQuery& query);
    bool isArranging() const { return arranger_ && arranger_->busy(); }

    /// The row of the listing that a cell shows; empty past the last picture.
    std::optional<int> listedRow(const QModelIndex& index) const;
    /// For any thread: makes the rows on show, in their order.
    std::function<Sheet(const Job&)> sheetMaker() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// Arranging has begun or ended.
    void arranged();

private:
    using Order = std::shared_ptr<const std::vector<int>>;

    int listedCount() const { return order_ ? static_cast<int>(order_->size()) : listing_.rowCount(); }
    void arrange();
    void setOrder(Order order);
    void announceCells();

    Listing listing_;
    ListingQuery query_;
    Order order_; ///< null for all rows as they come
    int picturesPerRow_ = 1;
    std::optional<Worker> arranger_;
};

} // namespace cutpoint
