#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"

#include <QDialog>

#include <functional>

class QGridLayout;
class QLineEdit;
class QVBoxLayout;

namespace cutpoint {

class Document;

/// How each feature enters the model: its shape, the unit or reference level of its odds ratio, and its interactions.
/// Every choice is one step of undo, and takes effect at once.
class TermsDialog : public QDialog {
    Q_OBJECT

public:
    TermsDialog(Document& document, QWidget* parent);

private:
    using Change = std::function<void(FeatureSettings&)>;

    /// The experiment's, with each column named as the table spells it.
    FeatureSettings settings() const;
    void change(const QString& key, const Change& edit);

    QWidget* makeColumnRows();
    void addNumberRow(QGridLayout& grid, const QString& column);
    void addCategoryRow(QGridLayout& grid, const Column& column);
    void roundUnits();
    QLayout* makeInteractionAdder();
    void listInteractions();

    Document& document_;
    TablePtr table_;
    QStringList features_;
    QLineEdit* search_ = nullptr;
    QVBoxLayout* interactions_ = nullptr;
    std::optional<std::vector<Product>> listed_;
};

} // namespace cutpoint
