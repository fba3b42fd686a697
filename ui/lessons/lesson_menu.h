#pragma once

#include "core/project/lesson_data.h"
#include "ui/export/export_task.h"

#include <QMenu>

namespace cutpoint {

class LessonEditor;
class LessonPlayer;

/// The lessons to choose from, and what can be made of the one in hand: a student's copy, a hand-out, work to hand in.
class LessonMenu : public QMenu {
    Q_OBJECT

public:
    LessonMenu(LessonPlayer& player, LessonEditor& editor, QWidget* window);

    /// Every answer and verdict of the lesson that is open.
    void showWork();

Q_SIGNALS:
    /// Whoever guards unsaved work calls `start`, or does not.
    void lessonWanted(const QString& path, const std::function<void()>& start);
    void fileWanted();
    /// The work must not replace `inputs`.
    void exportWanted(const QString& doing, const cutpoint::ExportWork& work, const QStringList& inputs = {});
    void failed(const QString& message);

private:
    using Writer = std::function<void(const Lesson&, const QString& path, const Job&)>;

    void addCommand(const QString& name, const QString& text, const std::function<void()>& act,
                    const std::function<bool()>& applies = {});
    void addBundledLessons();
    void listOwnLessons(QMenu& menu);
    void open(const QString& path);
    /// The one that is open, or else the one in the editor. It has no steps if there is neither.
    Lesson lessonInHand() const;
    void saveStudentCopy();
    void writeStudentCopy(const Lesson& lesson, const Omissions& omissions);
    void printHandout(bool withAnswers);
    void handIn(const Lesson& lesson, const QString& student);
    void writeFrom(const Lesson& lesson, const QString& title, const QString& name, const Writer& write);

    LessonPlayer& player_;
    LessonEditor& editor_;
};

} // namespace cutpoint
