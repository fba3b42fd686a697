#pragma once

#include "ui/panels/listing_model.h"

#include <QTableView>

namespace cutpoint {

/// Scrolls through a table or a gallery. Only what is in view is ever measured or drawn.
class ListingView : public QTableView {
    Q_OBJECT

public:
    explicit ListingView(QWidget* parent);

    /// A selection of one row is highlighted.
    void showListing(Listing listing, const std::shared_ptr<const Selection>& selection);

Q_SIGNALS:
    void rowChosen(const TablePtr& table, Row row);
    void sheetRowChosen(int row);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    class Delegate;

    void choose(const QModelIndex& index);
    void startSizes();
    void fitColumns();
    int neededWidth(int column) const;

    ListingModel* model_;
    std::optional<Row> highlighted_;
    bool fitting_ = false;
    QHash<int, int> neededWidths_; ///< of the columns seen so far
};

} // namespace cutpoint
