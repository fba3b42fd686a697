#pragma once

#include "ui/charts/listing.h"

#include <QAbstractTableModel>

namespace cutpoint {

/// A Listing for an item view. Pictures flow through the cells, row by row.
class ListingModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const Listing& listing() const { return listing_; }
    /// A listing of the same shape keeps the view where it is.
    void setListing(Listing listing);
    void setPicturesPerRow(int count);
    /// The row of the listing that a cell shows; empty past the last picture.
    std::optional<int> listedRow(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Listing listing_;
    int picturesPerRow_ = 1;
};

} // namespace cutpoint
