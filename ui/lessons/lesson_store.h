#pragma once

#include "core/project/lesson.h"

// What the user's home keeps of lessons: drafts, the lesson files that were opened, and homework under way.

namespace cutpoint {

class Document;

/// For a lesson that has not been given a file of its own.
QString newDraftPath();
bool isDraft(const QString& path);
bool isBundled(const QString& path);
/// A bundled lesson uses the window's words for the metrics. A teacher's own text stays as it was written.
QString wordsOf(const Lesson& lesson, const QString& text);

/// The drafts, and then the lesson files that were last opened or edited.
std::vector<ListedLesson> ownLessons();
void rememberLesson(const Lesson& lesson);
/// Deletes a draft. Any other file stays where it is.
void forgetLesson(const QString& path);

/// A path for a file made from the lesson, where the user will find it. `name` has no folder.
QString pathBeside(const Lesson& lesson, QString name);

/// Where the work on a lesson file is kept. It goes by the file's contents, so moving the file loses nothing.
QString workPathFor(const QString& lessonPath);
void saveWork(const Lesson& lesson, const QString& path);
/// Does nothing if there is no such file. If a part of it cannot be read, it restores all else and then throws.
void restoreWork(Lesson& lesson, const QString& path);
/// Gives a file of work another name, so that new work cannot replace it. Returns its new path; empty if that failed.
QString setWorkAside(const QString& path);

/// A lesson now holds what is on screen, so closing need not ask about it.
void markAsKept(const Document& document);

} // namespace cutpoint
