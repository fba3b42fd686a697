#include "tests/support/form_user.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/style/theme.h"
#include "ui/window/preferences.h"

#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace cutpoint::test {

/// The window's keys, menus, boxes and theme. Keys go to the window, which sends them to whatever has the focus.
class ControlsTest : public QObject {
    Q_OBJECT

    static void clickAt(WindowDriver& user, const QWidget& widget, QPoint at) {
        QTest::mouseClick(user.window.windowHandle(), Qt::LeftButton, {}, widget.mapTo(&user.window, at));
    }

    /// Without a window manager, a closed popup leaves no window active.
    static void comeBack(WindowDriver& user) {
        QCoreApplication::processEvents();
        user.window.activateWindow();
        waitUntil([&] { return QApplication::focusWindow() == user.window.windowHandle(); }, "the window's focus");
    }

    /// After one edit: P pins, an arrow moves the threshold, and three of Ctrl+Z undo all that.
    static void verifyKeys(WindowDriver& user, const Experiment& before) {
        QVERIFY(user.settle());
        const Recipe edited = user.document.experiment().recipe;
        QVERIFY(edited != before.recipe);
        const double threshold = user.document.cursor().threshold;
        user.press(Qt::Key_P);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_2);
        QCOMPARE(user.document.project().pins.size(), 1U);
        QVERIFY(user.document.cursor().threshold > threshold);
        QCOMPARE(user.window.dashboard().enlarged(), 1);
        QVERIFY(user.document.experiment().recipe == edited);
        for (int step = 0; step < 3; ++step)
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.document.experiment() == before);
    }

    static QString openMenu(const WindowDriver& user) {
        for (const QToolButton* button : user.window.findChildren<QToolButton*>())
            if (button->menu() && button->menu() == QApplication::activePopupWidget())
                return button->accessibleName();
        return {};
    }

private Q_SLOTS:
    void cleanup() { rememberTheme({}); }

    void keysWorkAfterADropDown() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        const Experiment before = user.document.experiment();
        user.find("features.scaling").setFocus(Qt::MouseFocusReason);
        user.find<QComboBox>("features.scaling").showPopup();
        clickRow(*user.find<QComboBox>("features.scaling").view(), "None");
        comeBack(user);
        verifyKeys(user, before);
        user.press(Qt::Key_Space);
        QVERIFY(!QApplication::activePopupWidget());
    }

    void keysWorkAfterASpinBoxsArrow() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        const Experiment before = user.document.experiment();
        const QWidget& degree = user.find("features.degree");
        clickAt(user, degree, {degree.width() - 6, 5});
        verifyKeys(user, before);
    }

    void keysWorkAfterTyping() {
        for (const char* key : {"features.degree", "solver.epochs"}) {
            WindowDriver user(input("students.csv"));
            QVERIFY(user.settle());
            const Experiment before = user.document.experiment();
            typeInto(user.window, key, "3");
            verifyKeys(user, before);
        }
    }

    void undoTakesBackTypingAndThenEdits() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        typeInto(user.window, "features.degree", "2");
        auto& epochs = user.find<QLineEdit>("solver.epochs");
        epochs.setFocus();
        user.press(Qt::Key_7);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(epochs.text(), "");
        QCOMPARE(user.document.experiment().recipe.features.degree, 2);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.document.experiment().recipe.features.degree, 1);
    }

    void menusOpenByKeys() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        const auto close = [&] {
            QApplication::activePopupWidget()->close();
            comeBack(user);
        };
        user.press(Qt::Key_F10);
        QCOMPARE(openMenu(user), "File");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Right);
        QCOMPARE(openMenu(user), "Examples");
        for (int step = 0; step < 2; ++step)
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Left);
        QCOMPARE(openMenu(user), "View");
        close();
        user.press(Qt::Key_Alt);
        COMPARE_SOON(openMenu(user), "File");
        close();
        for (const auto& [key, name] : {std::pair(Qt::Key_E, "Export"), {Qt::Key_P, "Present"}, {Qt::Key_V, "View"}}) {
            user.press(key, Qt::AltModifier);
            QCoreApplication::processEvents();
            QCOMPARE(openMenu(user), name);
            close();
        }
    }

    void theThresholdIsReadLikeAnyNumber() {
        QByteArray text = "marker,ill\n";
        for (int row = 0; row < 100; ++row)
            text += QByteArray::number(30 * row) + (row % 7 < row / 15 ? ",yes\n" : ",no\n");
        WindowDriver user(scratchFile("marker.csv", text));
        QVERIFY(user.settle());
        typeInto(user.window, "threshold.value", "0,25");
        QCOMPARE(user.document.cursor().threshold, 0.25);
        typeInto(user.window, "threshold.value", "1,500");
        QCOMPARE(refusalIn(user.window), "“1,500” was not used. Type a number from 0 to 1.");
        typeInto(user.window, "threshold.value", "high");
        QVERIFY(refusalIn(user.window).contains("high"));
        QCOMPARE(user.document.cursor().threshold, 0.25);

        user.document.set("model.kind", "scores");
        user.document.set("model.column", "marker");
        QVERIFY(user.settle());
        typeInto(user.window, "threshold.value", "1,500");
        QCOMPARE(user.document.cursor().threshold, 1500.0);
    }

    void theThemeReachesEveryWidgetAtOnce() {
        WindowDriver user(input("students.csv"));
        QVERIFY(user.settle());
        user.trigger("help");
        user.trigger("dark");
        user.trigger("larger");
        QVERIFY(user.settle());
        const QColor text = Theme{Theme::Look::Dark}.colour(Ink::Text);
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            if (!widget->isVisible() && !qobject_cast<const QMenu*>(widget))
                continue;
            const QString name = widget->metaObject()->className() + (' ' + widget->accessibleName());
            QVERIFY2(widget->palette().color(QPalette::Active, QPalette::ButtonText) == text, qPrintable(name));
            QVERIFY2(widget->font().pixelSize() == 13, qPrintable(name));
        }
    }
};

CUTPOINT_SUITE(ControlsTest)

} // namespace cutpoint::test

#include "controls_test.moc"
