#include "core/base/files.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/charts/render.h"

#include <QClipboard>
#include <QMenu>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>
#include <QToolButton>

namespace cutpoint::test {
namespace {

/// A table whose columns have the names of metrics, and one that gives the label away.
QString fileOfMetricNames() {
    QByteArray text = "Recall,Threshold,copy,outcome\n";
    for (int row = 0; row < 120; ++row)
        text += QString("%1,%2,%3,%4\n")
                    .arg(row % 11 + row % 2)
                    .arg(row % 7)
                    .arg(row % 2 * 9 + row % 5)
                    .arg(row % 2)
                    .toUtf8();
    return scratchFile("metric names.csv", text);
}

/// All that the controls and panels say.
QString wordsOnShow(WindowDriver& user) {
    QStringList words;
    for (const QObject* part : user.window.findChildren<QObject*>()) {
        const auto* widget = qobject_cast<const QWidget*>(part);
        if (widget && !widget->isVisible())
            continue;
        for (const char* property : {"text", "toolTip", "accessibleName"})
            words << part->property(property).toString();
        if (const auto* list = qobject_cast<const QComboBox*>(part))
            for (int item = 0; item < list->count(); ++item)
                words << list->itemText(item);
    }
    for (int index = 0; index < user.window.dashboard().count(); ++index)
        words << renderFile({user.window.dashboard().panel(index).figure()}, user.document.cursor(), {},
                            FileFormat::Svg);
    words.removeAll(QString()); // silent objects, such as the style's animations, come and go
    return words.join('\n').remove("Average precision").remove("also called recall");
}

QMenu& openFileMenu(WindowDriver& user) {
    user.press(Qt::Key_F, Qt::AltModifier);
    waitUntil([] { return QApplication::activePopupWidget() != nullptr; }, "the File menu");
    return *qobject_cast<QMenu*>(QApplication::activePopupWidget());
}

} // namespace

class TakingAwayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void clinicalWordsTakeEffectAtOnceAndAreRemembered() {
        {
            WindowDriver user;
            QVERIFY(user.settle());
            user.document.set("threshold.rule", "min-precision");
            QVERIFY(user.settle());
            const QString plain = wordsOnShow(user);
            QVERIFY(plain.contains("Precision ≥") && !user.find("metric.npv").isVisible());

            user.trigger("clinicalWords");
            QVERIFY(user.settle());
            const QString clinical = wordsOnShow(user);
            const auto left =
                QRegularExpression(".{0,40}(precision|recall|threshold).*", QRegularExpression::CaseInsensitiveOption)
                    .match(clinical);
            QVERIFY2(!left.hasMatch(), qPrintable(left.captured()));
            QVERIFY(clinical.contains("PPV ≥") && clinical.contains("1 − specificity"));
            QVERIFY(user.find("metric.npv").isVisible() && user.text("goalExplanation").contains("PPV "));

            user.trigger("clinicalWords");
            QVERIFY(user.settle());
            QCOMPARE(wordsOnShow(user).split('\n'), plain.split('\n'));
            user.trigger("clinicalWords");
        }
        WindowDriver user(fileOfMetricNames());
        QVERIFY(user.settle());
        QVERIFY(wordsOnShow(user).contains("Cut-off"));
        user.window.dashboard().setStates({{"boundary", {{"x", "Recall"}, {"y", "Threshold"}}}});
        for (int toggles = 0; toggles < 2; ++toggles) {
            user.trigger("clinicalWords");
            QVERIFY(user.settle());
        }
        QVERIFY(wordsOnShow(user).contains(">Recall<") && wordsOnShow(user).contains(">Threshold<"));
    }

    void aTeachersOwnTextKeepsItsWords() {
        WindowDriver user(scratchFile("own.cutlesson", R"({"format": 2, "title": "Own", "steps": [{"title": "One",
            "text": "Recall the threshold.", "settings": {"data": {"example": "moons"}}}]})"));
        user.trigger("clinicalWords");
        QVERIFY(user.settle());
        QCOMPARE(user.text("lessonText"), "Recall the threshold.");
    }

    void aTablePanelCopiesAsATable() {
        WindowDriver user(input("clean.csv"));
        user.window.dashboard().setStates({{"metrics"}, {"roc"}});
        QVERIFY(user.settle());
        user.panel("metrics").copy();
        QVERIFY(QApplication::clipboard()->text().startsWith("Metric\tValue\t"));
        QVERIFY(QApplication::clipboard()->mimeData()->html().contains("Wilson"));
        user.panel("roc").copy();
        QVERIFY(QApplication::clipboard()->mimeData()->hasImage());
    }

    void aDismissedWarningStaysOutOfTheReport() {
        WindowDriver user(fileOfMetricNames());
        QVERIFY(user.settle());
        const auto report = [&](const QString& name) {
            user.trigger("export.report");
            chooseIn(shownDialog<QDialog>(), "format", "HTML");
            press(shownDialog<QDialog>(), "save");
            answerFileDialog(scratchPath(name));
            waitUntil([&] { return user.messages().contains(name); }, name);
            user.window.messages().clearAnnouncement();
            return QString(readFile(scratchPath(name)));
        };
        const QString warning = user.messages().toHtmlEscaped();
        QVERIFY(warning.contains("“copy”") && report("before.html").contains(warning));
        for (QToolButton* button : user.window.messages().findChildren<QToolButton*>())
            if (button->isVisible() && button->accessibleName() == "Dismiss") {
                button->click();
                break;
            }
        QVERIFY(!report("after.html").contains(warning));
    }

    void aRecentFileIsInTheFileMenu() {
        {
            WindowDriver earlier(fileOfMetricNames());
            QVERIFY(earlier.settle());
        }
        WindowDriver user;
        QVERIFY(user.settle());
        QMenu& menu = openFileMenu(user);
        QVERIFY(menu.actions().front()->text().startsWith("metric names.csv"));
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center());
        COMPARE_SOON(user.document.view().table->name, "metric names.csv");
    }
};

CUTPOINT_SUITE(TakingAwayTest)

} // namespace cutpoint::test

#include "taking_away_test.moc"
