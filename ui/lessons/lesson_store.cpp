#include "ui/lessons/lesson_store.h"

#include "core/base/files.h"
#include "core/base/home.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "ui/document/document.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QSettings>
#include <QUuid>

#include <algorithm>
#include <exception>

namespace cutpoint {
namespace {

constexpr qsizetype mostRemembered = 20;

/// Each is a path and a title, so that the menu need not read files that may hold large tables.
QVariantList rememberedLessons(const QString& without = {}) {
    QVariantList lessons = QSettings().value("lessons").toList();
    lessons.removeIf([&](const QVariant& lesson) { return lesson.toStringList().value(0) == without; });
    return lessons;
}

} // namespace

QString newDraftPath() {
    const QDir folder(homeFolder("lessons"));
    folder.mkpath(".");
    return folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".cutlesson");
}

bool isDraft(const QString& path) {
    return QFileInfo(path).absolutePath() == QDir(homeFolder("lessons")).absolutePath();
}

bool isBundled(const QString& path) {
    return path.startsWith(':');
}

QString wordsOf(const Lesson& lesson, const QString& text) {
    return isBundled(lesson.path) ? worded(text) : text;
}

std::vector<ListedLesson> ownLessons() {
    std::vector<ListedLesson> lessons;
    for (const QFileInfo& draft : QDir(homeFolder("lessons")).entryInfoList({"*.cutlesson"}, QDir::Files, QDir::Time)) {
        try {
            lessons.push_back(listLesson(draft.filePath()));
        } catch (const InputError&) {
            lessons.push_back({draft.filePath(), draft.fileName()}); // opening it says what is wrong
        }
    }
    for (const QVariant& lesson : rememberedLessons())
        if (const QStringList parts = lesson.toStringList(); QFileInfo::exists(parts.value(0)))
            lessons.push_back({parts.value(0), parts.value(1)});
    return lessons;
}

void rememberLesson(const Lesson& lesson) {
    if (isBundled(lesson.path) || isDraft(lesson.path) || lesson.isHandedIn())
        return;
    QVariantList lessons = rememberedLessons(lesson.path);
    lessons.prepend(QStringList{lesson.path, lesson.title});
    QSettings().setValue("lessons", lessons.mid(0, mostRemembered));
}

void forgetLesson(const QString& path) {
    if (isDraft(path))
        QFile::remove(path);
    QSettings().setValue("lessons", rememberedLessons(path));
}

QString pathBeside(const Lesson& lesson, QString name) {
    static const QRegularExpression unfit(R"([/\\:*?"<>|\x00-\x1f])");
    const bool hidden = isBundled(lesson.path) || isDraft(lesson.path);
    return (hidden ? QDir::home() : QFileInfo(lesson.path).dir()).filePath(name.remove(unfit));
}

QString workPathFor(const QString& lessonPath) {
    const QByteArray hash = QCryptographicHash::hash(readFile(lessonPath), QCryptographicHash::Blake2b_160);
    return QDir(homeFolder("homework")).filePath(QString::fromLatin1(hash.toHex()) + ".json");
}

void saveWork(const Lesson& lesson, const QString& path) {
    QJsonArray steps;
    for (const LessonStep& step : lesson.steps)
        steps << workToJson(step, {});
    QFileInfo(path).dir().mkpath(".");
    writeJsonFile(path, {{"steps", steps}});
}

void restoreWork(Lesson& lesson, const QString& path) {
    if (!QFileInfo::exists(path))
        return;
    const QJsonObject json = readJsonFile(path);
    const QJsonArray kept = json["steps"].toArray();
    std::exception_ptr failure;
    for (qsizetype index = 0; LessonStep & step : lesson.steps) {
        const QJsonObject work = kept.at(index++).toObject();
        try {
            step.work = workFromJson(work, step, {});
        } catch (const InputError&) {
            step.work = {.text = work["text"].toString()};
            failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
    // Saving would drop whatever was not read.
    if (json.size() != 1 || kept.isEmpty() || kept.size() > std::ssize(lesson.steps) ||
        !std::all_of(kept.begin(), kept.end(), [](const QJsonValue& work) { return work.isObject(); }))
        throw InputError(Text::tr("The file must hold only “steps”, a list with an object in { } for each step."));
}

QString setWorkAside(const QString& path) {
    const auto numbered = [&](int number) { return QString("%1.unreadable-%2").arg(path, QString::number(number)); };
    int number = 1;
    while (QFileInfo::exists(numbered(number)))
        ++number;
    return QFile::rename(path, numbered(number)) ? numbered(number) : QString();
}

void markAsKept(const Document& document) {
    // A project still differs from its own file, and work that was left behind earlier is still to be saved.
    if (DocumentFile& file = *document.file(); !file.isProject && file.saved)
        file.saved = document.project();
}

} // namespace cutpoint
