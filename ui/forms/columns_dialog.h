#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace cutpoint {

class ColumnsModel;
class Document;
class Picker;

/// How each column is read and enters the model. Every change applies at once to all selected columns, and can be
/// undone. It deletes itself when closed.
class ColumnsDialog : public QDialog {
    Q_OBJECT

public:
    ColumnsDialog(Document& document, QWidget* parent);

private:
    QWidget* makeTable();
    QLayout* makeEditors();
    void connectEditors();
    std::vector<const Column*> selected() const;
    void showSelected();
    void editReadings(const std::function<void(ColumnReading&)>& change);
    void setLogarithm(bool wanted);
    void setReference(const QString& level);

    Document& document_;
    ColumnsModel* model_;
    QTableView* view_ = nullptr;
    QLabel* selection_ = nullptr;
    QComboBox* type_ = nullptr;
    QLineEdit* missing_ = nullptr;
    QCheckBox* literal_ = nullptr;
    QCheckBox* log_ = nullptr;
    Picker* reference_ = nullptr;
    QLabel* problem_ = nullptr;
};

} // namespace cutpoint
