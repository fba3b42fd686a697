#pragma once

#include <QAbstractTableModel>
#include <QSet>

#include <vector>

namespace cutpoint {

/// Things to pick from.
struct Offer {
    QStringList names;
    QStringList details; ///< none, or a remark on each name
    QSet<QString> picked;
    bool many = false; ///< tick boxes, in place of a single choice
};

/// The names of an offer that match a search, each with its remark. Quick with 100,000 names.
class PickList : public QAbstractTableModel {
public:
    PickList(Offer offer, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    void search(const QString& words);
    int placeAt(int row) const { return shown_[row]; }
    QString nameAt(int row) const { return offer_.names[shown_[row]]; }
    bool isPicked(int row) const { return picked_[shown_[row]]; }
    void tick(int firstRow, int lastRow, bool ticked);
    /// In the order of the offer, whatever the search.
    QStringList picked() const;

private:
    Offer offer_;
    std::vector<bool> picked_;
    std::vector<int> shown_;
};

/// The places of the names that hold the words, in any letter case.
std::vector<int> matchingNames(const QStringList& names, const QString& words);

} // namespace cutpoint
