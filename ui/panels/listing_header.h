#pragma once

#include "ui/panels/listing_fit.h"
#include "ui/panels/listing_model.h"

#include <QHeaderView>

class QLabel;
class QLineEdit;

namespace cutpoint {

/// Plain headings over a rule, as on the page, which sort when they are clicked. Above those of a long table stands a
/// box to search it.
class ListingHeader : public QHeaderView {
    Q_OBJECT

public:
    ListingHeader(ListingModel& model, QWidget* parent);

    /// Rising, then falling, then as the rows came.
    void cycleSort(int column);
    void focusSearch();

    /// Of the headings and the cells.
    const ListingFit& fit() const { return fit_; }
    /// Puts the columns that are to be in view first.
    void setFit(const ListingFit& fit);
    /// Of the search box above the headings; 0 if there is none.
    int searchHeight() const;

    /// The first columns, which stay put while the others scroll behind them.
    int frozenCount() const;
    int frozenWidth() const;

    QSize sizeHint() const override;

Q_SIGNALS:
    /// By the user.
    void queryChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void followModel();

    ListingModel& model_;
    QLineEdit* search_;
    QLabel* status_;
    ListingFit fit_;
};

} // namespace cutpoint
