#pragma once

#include "ui/style/pick_list.h"

#include <QWidget>

#include <optional>

class QLineEdit;
class QTableView;

namespace cutpoint {

/// A list of any length, under a search box if it is long. The arrows and Enter work from the box too.
class SearchList : public QWidget {
    Q_OBJECT

public:
    SearchList(const Offer& offer, const QString& accessibleName);

    /// Ticks or unticks all that match the search.
    void tickListed(bool ticked);
    QStringList ticked() const { return list_->picked(); }
    /// The width at which a name is shown whole.
    int widthFor(const QString& name) const;

Q_SIGNALS:
    /// The user chose, ticked or unticked the name at this place of the offer.
    void chosen(int place);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpSearch();
    void setUpView();
    void choose(const QModelIndex& index);

    bool many_;
    PickList* list_;
    QLineEdit* search_;
    QTableView* view_;
    std::optional<int> lastTicked_;
};

/// A table that looks like a list. Unlike a list, it lays out only the rows in sight.
QTableView* makeRowView(QAbstractItemModel* model, const QString& objectName, const QString& accessibleName);

} // namespace cutpoint
