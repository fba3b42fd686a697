#pragma once

#include "ui/panels/listing_model.h"

#include <QHeaderView>

class QLabel;
class QLineEdit;

namespace cutpoint {

/// A cell's text on one line. Very long text is cut short, and whole in its tooltip.
QString oneLine(const QString& text);
/// The room for text in a cell or a heading.
QRectF paddedCell(const QRect& rect, int textSize);
QFont headingFont(QFont font);

/// Plain headings over a rule, as on the page, which sort when they are clicked. Above those of a long table stands a
/// box to search it.
class ListingHeader : public QHeaderView {
    Q_OBJECT

public:
    ListingHeader(ListingModel& model, QWidget* parent);

    /// Rising, then falling, then as the rows came.
    void cycleSort(int column);
    void focusSearch();

    /// Of the headings and the cells. It can be less than the theme's.
    int textSize() const { return textSize_; }
    QFont textFont() const;
    void setTextSize(int size);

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
    int searchHeight() const;
    void followModel();

    ListingModel& model_;
    QLineEdit* search_;
    QLabel* status_;
    int textSize_;
};

} // namespace cutpoint
