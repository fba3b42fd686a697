#pragma once

#include "ui/panels/listing_fit.h"
#include "ui/panels/listing_model.h"

#include <QTableView>

namespace cutpoint {

class ListingHeader;

/// Scrolls through a table or a gallery. Only what is in view is ever measured or drawn.
class ListingView : public QTableView {
    Q_OBJECT

public:
    explicit ListingView(QWidget* parent);

    /// A selection of one row is highlighted.
    void showListing(Listing listing, const std::shared_ptr<const Selection>& selection);
    bool showsTable() const { return !isHidden() && !model_->listing().asPictures(); }
    /// Puts the rows on the clipboard as they are sorted and searched, with the note under them.
    void copy(const QString& note = {});

    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

Q_SIGNALS:
    void rowChosen(const TablePtr& table, Row row);
    void sheetRowChosen(int row);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    class Delegate;

    void choose(const QModelIndex& index);
    void startSizes(const ListingFit& fit);
    void fitText();
    void fitColumns();
    void shareWidth(int room);
    void measure(int column);
    int measureInView();
    int widthForWords(int room) const;

    ListingModel* model_;
    ListingHeader* header_;
    std::optional<Row> highlighted_;
    bool fitting_ = false;
    QSize fittedRoom_;    ///< this and the next: what the fit was chosen for
    int fittedWidth_ = 0; ///< of the columns in view
    QHash<int, ColumnMeasure> measures_;
    std::optional<Worker> copier_;
};

} // namespace cutpoint
