#pragma once

#include "core/base/problem.h"

#include <QAbstractButton>

class QPushButton;

namespace cutpoint {

class Document;

/// A button for each choice of a remedy, and then one for the remedy itself.
std::vector<QPushButton*> remedyButtons(const Remedy& remedy, Document& document);

/// What Cutpoint decided, as one quiet line. A click lists the notes, each with the way to change it. It is hidden
/// while there are none.
class NotesLine : public QAbstractButton {
    Q_OBJECT

public:
    explicit NotesLine(Document& document);

    void setNotes(Warnings notes);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void openList();

    Document& document_;
    Warnings notes_;
};

} // namespace cutpoint
