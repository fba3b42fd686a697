#pragma once

#include "core/data/table.h"
#include "core/experiment/experiment.h"
#include "ui/document/worker.h"

#include <QDialog>

class QBoxLayout;
class QDialogButtonBox;
class QLabel;

namespace cutpoint {

class Document;

/// The document's experiment with the label and positive class that it has now, which a change to the table must not
/// leave to a new guess.
Experiment withLabelKept(const Document& document);

/// The table with the columns that the experiment has. The one on screen lags behind an edit until it is trained on.
TablePtr editedTable(const Document& document);

/// Edits the table. Each change is tried as it is typed, off the UI thread, and only one that works can be accepted, as
/// one step of undo. It deletes itself when closed.
class ChangeDialog : public QDialog {
    Q_OBJECT

public:
    void accept() override;

protected:
    /// What a change comes to, in words. It runs on another thread, and throws an InputError if the change is bad.
    using Check = std::function<QString(const Job&)>;

    ChangeDialog(Document& document, const QString& title, QWidget* parent);

    /// Adds the outcome and the buttons below the dialog's own controls.
    QDialogButtonBox* finish(QBoxLayout* column, QSize size);
    /// After `check`, it tries the whole table and its label.
    void tryOut(const Experiment& wanted, const Check& check);
    /// Nothing can be accepted until the next try.
    void showOutcome(const QString& text, bool isProblem);

    Document& document_;
    const Experiment start_;
    const TablePtr table_;

private:
    std::optional<Experiment> tried_;
    bool acceptsWhenTried_ = false;
    QLabel* outcome_;
    QDialogButtonBox* buttons_;
    Worker worker_;
};

} // namespace cutpoint
