#pragma once

#include "core/figures/figure.h"
#include "ui/document/worker.h"

#include <QAbstractTableModel>
#include <QTimer>

#include <map>
#include <set>

namespace cutpoint {

class Document;

/// One row for each column of the document's table that matches a search. A column is summarised, off the UI thread,
/// when it first comes into sight.
class ColumnsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The cells of `columnRow`, then the settings and the file's own words for the column.
    enum Part { Name, Histogram, Range, Missing, Type, Settings, Description, PartCount };
    /// The heights of the histogram's bars, as a QList<float>.
    static constexpr int barsRole = Qt::UserRole;

    ColumnsModel(Document& document, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void search(const QString& words);
    const Column& columnAt(int row) const { return table_->columns()[shown_[row]]; }
    const Table& table() const { return *table_; }
    /// The document's, with its columns spelt as the table spells them.
    const Recipe& recipe() const { return recipe_; }

private:
    void followDocument();
    /// Empty until it is ready.
    Sheet::Cell cellAt(int row, Part part) const;
    void summariseWanted();

    QString settingsOf(const Column& column) const;
    void showChanges();

    Document& document_;
    TablePtr table_;
    Recipe recipe_;
    QStringList names_;
    QString words_;
    std::vector<int> shown_;
    std::map<int, std::vector<Sheet::Cell>> summaries_;
    mutable std::set<int> wanted_;
    mutable QTimer soon_;
    Worker worker_;
};

} // namespace cutpoint
