#include "core/base/files.h"
#include "core/figures/catalogue.h"
#include "core/project/lesson.h"
#include "core/settings/fields.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

namespace cutpoint::test {
namespace {

QString page(const QString& path) {
    return QString::fromUtf8(readFile(path));
}

QStringList allPages() {
    QStringList paths{":/README.md"};
    for (const QFileInfo& file : QDir(":/docs").entryInfoList({"*.md"}))
        paths << file.filePath();
    return paths;
}

QStringList capturesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption).globalMatch(text))
        found << match.captured(1);
    return found;
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each page's `sh` blocks run in order, in an empty folder; `./dev` and `cmake` lines are what runs this test.
    void theCommandsWork() {
        int pagesRun = 0;
        for (const QString& path : allPages()) {
            QStringList blocks = capturesOf("```sh\n(.*?)```", page(path));
            blocks.removeIf([](const QString& block) { return block.contains("./dev") || block.contains("cmake"); });
            if (blocks.isEmpty())
                continue;
            const QString folder = scratchPath(QFileInfo(path).baseName());
            QVERIFY(QDir().mkpath(folder));
            const Outputs outputs = runProgram("sh", {"-ec", "cd \"$0\"\n" + blocks.join('\n'), folder},
                                               {"PATH=" + QCoreApplication::applicationDirPath() +
                                                QDir::listSeparator() + qEnvironmentVariable("PATH")});
            QVERIFY2(outputs.status == 0, qPrintable(path + ": " + outputs.error));
            ++pagesRun;
        }
        QVERIFY(pagesRun > 0);
    }

    void theExampleFilesLoad() {
        const QString overrides = capturesOf("```json\n(.*?)```", page(":/docs/data-files.md")).value(0);
        QCOMPARE(loadProject(scratchFile("example.json", overrides.toUtf8())).experiment.recipe.data.columns.size(),
                 2U);
        const QString example = capturesOf("```json\n(.*?)```", page(":/docs/lessons.md")).value(0);
        QCOMPARE(loadLesson(scratchFile("example.cutlesson", example.toUtf8())).steps.size(), 2U);
    }

    void everySettingAndFigureIsInTheManual() {
        for (const Field& each : fields())
            if (!each.key.startsWith("validation.data."))
                QVERIFY2(page(":/docs/command-line.md").contains('`' + each.key + '`'), qPrintable(each.key));
        for (const FigureKind& kind : figureKinds())
            QVERIFY2(page(":/docs/figures.md").contains('`' + kind.id + '`'), qPrintable(kind.id));
    }

    void linksLeadSomewhereAndEveryPageIsListed() {
        for (const QString& path : allPages()) {
            for (const QString& link : capturesOf("\\]\\(([\\w/-]+\\.(?:md|png))", page(path)))
                QVERIFY2(link.startsWith("resources/") || QFileInfo(path).dir().exists(link), qPrintable(link));
            QVERIFY2(path == ":/README.md" || page(":/README.md").contains(path.mid(2)), qPrintable(path));
        }
    }
};

CUTPOINT_SUITE(DocsTest)

} // namespace cutpoint::test

#include "docs_test.moc"
