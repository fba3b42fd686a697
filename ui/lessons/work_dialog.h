#pragma once

#include "core/project/homework.h"
#include "ui/document/worker.h"

#include <QDialog>

class QLabel;

namespace cutpoint {

/// Every answer and verdict of a lesson's homework: for the student to hand in, and for the teacher to read.
class WorkDialog : public QDialog {
    Q_OBJECT

public:
    WorkDialog(Lesson lesson, QWidget* parent);

Q_SIGNALS:
    void stepChosen(std::size_t index);
    void handInWanted(const QString& student);

private:
    struct Entry {
        std::size_t index = 0;
        QLabel* text = nullptr;
        QLabel* verdict = nullptr;
    };

    QWidget* makeEntry(std::size_t index);
    QWidget* makeButtons();
    void judge();
    void showSummary(std::optional<int> exercisesDone);

    const Lesson lesson_;
    std::vector<Entry> entries_;
    QLabel* summary_;
    Worker worker_;
};

} // namespace cutpoint
