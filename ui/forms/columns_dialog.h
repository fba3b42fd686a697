#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;

namespace cutpoint {

class ColumnsModel;
class Document;
class Picker;

/// What each column is called, how it is read and how it enters the model. Every change applies at once to all selected
/// columns, and can be undone. It deletes itself when closed.
class ColumnsDialog : public QDialog {
    Q_OBJECT

public:
    ColumnsDialog(Document& document, QWidget* parent);

private:
    QWidget* makeTable();
    QLayout* makeEditors();
    void connectEditors();
    std::vector<const Column*> selected() const;
    /// On the first selected column. What it throws is shown in the dialog.
    void attempt(const std::function<void(const Table&, const Column&)>& work);
    void showSelected();
    void editReadings(const std::function<void(ColumnReading&)>& change);
    void showProblem(const QString& text);
    void selectAgain();
    void rename();
    void setCounts(bool wanted);
    void setLogarithm(bool wanted);
    void setReference(const QString& level);

    Document& document_;
    ColumnsModel* model_;
    QTableView* view_ = nullptr;
    int lastRow_ = 0; ///< the one that was selected before the names of the columns changed
    int lastRowCount_ = 0;
    QLineEdit* name_ = nullptr;
    QPushButton* values_ = nullptr;
    QPushButton* formula_ = nullptr;
    QCheckBox* counts_ = nullptr;
    QComboBox* type_ = nullptr;
    QLineEdit* missing_ = nullptr;
    QCheckBox* literal_ = nullptr;
    QCheckBox* log_ = nullptr;
    Picker* reference_ = nullptr;
    QLabel* problem_ = nullptr;
};

} // namespace cutpoint
