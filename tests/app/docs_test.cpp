#include "core/base/files.h"
#include "core/figures/catalogue.h"
#include "core/project/lesson.h"
#include "core/settings/fields.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>
#include <QUrl>

namespace cutpoint::test {
namespace {

QString page(const QString& path) {
    return QString::fromUtf8(readFile(path));
}

QStringList allPages() {
    QStringList paths{":/README.md"};
    for (QDirIterator files(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        paths << files.next();
    return paths;
}

QStringList capturesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption).globalMatch(text))
        found << match.captured(1);
    return found;
}

QString withoutCodeBlocks(QString text) {
    return text.remove(QRegularExpression("```.*?```", QRegularExpression::DotMatchesEverythingOption));
}

/// As GitHub makes them from headings.
QStringList anchorsOf(const QString& text) {
    QStringList anchors;
    for (const QString& heading : capturesOf("(?:^|\n)#+ ([^\n]+)", withoutCodeBlocks(text)))
        anchors << heading.toLower().remove(QRegularExpression(R"([^\p{L}\p{N}_ -])")).replace(' ', '-');
    return anchors;
}

/// Among the sources, since some links lead to files that the program does not hold.
bool leadsSomewhere(const QString& link, const QString& from) {
    const QUrl target = QUrl::fromLocalFile(input("../.." + from.mid(1))).resolved(link);
    if (!target.isLocalFile())
        return true;
    return QFileInfo::exists(target.toLocalFile()) &&
           (!target.hasFragment() || anchorsOf(page(target.toLocalFile())).contains(target.fragment()));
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
            const QString folder = scratchPath(path.mid(2));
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

    void linksLeadSomewhere() {
        QVERIFY(allPages().contains(":/docs/models/trees.md"));
        QVERIFY(leadsSomewhere("../methods.md#features", ":/docs/models/trees.md"));
        for (const char* link : {"methods.md", "../methods.md#nowhere", "#features"})
            QVERIFY2(!leadsSomewhere(link, ":/docs/models/trees.md"), link);

        QStringList broken;
        for (const QString& path : allPages() + QStringList{":/CHANGELOG.md"})
            for (const QString& link : capturesOf(R"(\]\(([^)\s]+)\))", withoutCodeBlocks(page(path))))
                if (!leadsSomewhere(link, path))
                    broken << path + ": " + link;
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void everyPageIsListed() {
        for (const QString& path : allPages())
            QVERIFY2(path == ":/README.md" || page(":/README.md").contains(path.mid(2)), qPrintable(path));
    }
};

CUTPOINT_SUITE(DocsTest)

} // namespace cutpoint::test

#include "docs_test.moc"
