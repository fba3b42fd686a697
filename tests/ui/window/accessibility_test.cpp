#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/project/tasks.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/forms/table_dialogs.h"
#include "ui/lessons/sharing_dialog.h"
#include "ui/style/theme.h"
#include "ui/window/manual.h"
#include "ui/window/preferences.h"

#include <QAbstractSpinBox>
#include <QAccessible>
#include <QButtonGroup>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonObject>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>

namespace cutpoint::test {
namespace {

constexpr QSize smallScreen(1362, 736); // 1366×768, less a frame

template <class... Kinds>
bool isOneOf(const QWidget* widget) {
    return (... || qobject_cast<const Kinds*>(widget));
}

/// What a user works. Scroll bars, headings and the text of a spin box are parts of other controls.
bool isControl(const QWidget* widget) {
    if (!widget->isVisible() || widget->focusProxy() || isOneOf<QLabel, QScrollBar, QHeaderView, QScrollArea>(widget) ||
        isOneOf<QAbstractSpinBox, QComboBox, QLineEdit, QAbstractItemView>(widget->parentWidget()))
        return false;
    return widget->focusPolicy() != Qt::NoFocus ||
           isOneOf<QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QAbstractItemView>(widget);
}

bool hasName(QWidget* control) {
    const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(control);
    // On Linux, Qt gives a combo box's value as its name, so that would always pass.
    if (isOneOf<QComboBox>(control))
        return !control->accessibleName().isEmpty() ||
               !accessible->relations(QAccessible::Label | QAccessible::Labelled).isEmpty();
    const QString name = accessible->text(QAccessible::Name);
    return std::ranges::any_of(name, [](QChar letter) { return letter.isLetter(); });
}

/// Presses Tab until the focus comes round. In a page, Tab goes through the links first.
QSet<const QWidget*> reachedByTab(QWidget& window) {
    constexpr int mostPresses = 300;
    QSet<const QWidget*> reached;
    for (int press = 0; press < mostPresses; ++press) {
        QWidget* before = window.focusWidget();
        QTest::keyClick(before ? before : &window, Qt::Key_Tab);
        if (window.focusWidget() != before && reached.contains(window.focusWidget()))
            break;
        reached << window.focusWidget();
    }
    return reached;
}

/// The arrows move within a group of buttons.
bool isReached(const QWidget* control, const QSet<const QWidget*>& byTab) {
    const auto* button = qobject_cast<const QAbstractButton*>(control);
    if (!button || !button->group())
        return byTab.contains(control);
    return std::ranges::any_of(button->group()->buttons(), [&](const QWidget* each) { return byTab.contains(each); });
}

/// A scroll area may hide a control above or below, but not at the side.
bool isCutOff(const QWidget* control) {
    for (const QWidget* part = control; !part->isWindow(); part = part->parentWidget()) {
        const QWidget* holder = part->parentWidget();
        const QRect place(control->mapTo(holder, QPoint()), control->size());
        if (place.left() < 0 || place.right() > holder->width())
            return true;
    }
    return false;
}

bool isSliver(const QWidget* control) {
    const bool needsRoom = isOneOf<ThresholdSlider, PlotView, QAbstractItemView>(control);
    return control->width() < (needsRoom ? 160 : 12);
}

bool overlapsAnother(const QWidget* control, const QList<QWidget*>& controls) {
    return std::ranges::any_of(controls, [control](const QWidget* other) {
        return other != control && other->parent() == control->parent() &&
               other->geometry().intersects(control->geometry());
    });
}

QString describe(const QWidget* control) {
    return QString("%1 “%2” (%3)")
        .arg(control->metaObject()->className(), control->accessibleName() + control->property("text").toString(),
             control->objectName());
}

} // namespace

/// Walks through the window in the largest text on a small screen. Every control must have a name for screen readers,
/// be reached by Tab, and be in sight whole.
class AccessibilityTest : public QObject {
    Q_OBJECT

    void check(QWidget& window, const QString& place) {
        window.activateWindow();
        waitUntil([&] { return window.isActiveWindow(); }, place);
        for (int depth = 0; depth < 8; ++depth) // each layout asks the one that holds it
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QList<QWidget*> controls = window.findChildren<QWidget*>();
        controls.removeIf([&](const QWidget* each) { return each->window() != &window || !isControl(each); });
        if (controls.isEmpty())
            faults_ << place + " has no controls";
        if (window.minimumSize().boundedTo(smallScreen) != window.minimumSize())
            faults_ << place + " is too large for the screen";
        const auto note = [&](bool fault, const QWidget* control, const char* words) {
            if (fault)
                faults_ << place + ": " + describe(control) + words;
        };
        for (QWidget* control : controls) {
            note(!hasName(control), control, " has no name");
            note(isCutOff(control), control, " is cut off");
            note(overlapsAnother(control, controls), control, " overlaps another");
            note(isSliver(control), control, " is a sliver");
        }
        const QSet<const QWidget*> reached = reachedByTab(window);
        for (const QWidget* control : controls)
            note(control->isEnabled() && !isReached(control, reached), control, " is not reached by Tab");
    }

    void check(WindowDriver& user, const QString& place) {
        QVERIFY2(user.settle(), qPrintable(place));
        check(user.window, place);
    }

    /// The dialog that was opened last. It stays open.
    QDialog& checkDialog(const QString& place) {
        auto& dialog = shownDialog<QDialog>();
        // The tests' screen may be of any size.
        dialog.resize(dialog.size().boundedTo(smallScreen));
        check(dialog, place);
        return dialog;
    }

    void checkPopup(const QString& place) {
        waitUntil([] { return QApplication::activePopupWidget() != nullptr; }, place);
        QWidget& popup = *QApplication::activePopupWidget();
        check(popup, place);
        popup.close();
    }

    static void showEverySetting(const WindowDriver& user) {
        for (QAbstractButton* more : user.window.findChildren<QAbstractButton*>("more"))
            more->setChecked(true);
    }

    /// Numbers, a category and a missing cell, in few rows so that every model trains at once.
    static QString smallTable() {
        QByteArray text = "dose,age,town,ill\n";
        for (int row = 0; row < 48; ++row)
            text += QString("%1,%2,%3,%4\n")
                        .arg(row % 2 * 3 + row * 7 % 11 / 1.7)
                        .arg(row == 5 ? "" : QString::number(20 + row * 13 % 47), row % 3 == 0 ? "Oslo" : "Bergen",
                             row % 2 == 1 ? "yes" : "no")
                        .toUtf8();
        return scratchFile("doses.csv", text);
    }

    QStringList faults_;

private Q_SLOTS:
    void init() { rememberTheme({.textSize = 20}); }

    void cleanup() {
        rememberTheme({});
        const QStringList faults = std::exchange(faults_, {});
        for (const QString& fault : faults)
            qWarning().noquote() << fault;
        QVERIFY(faults.isEmpty());
    }

    void theWalkFindsFaults() {
        QWidget window;
        window.resize(200, 100);
        (new QLineEdit(&window))->setGeometry(0, 0, 100, 20);
        (new QComboBox(&window))->setGeometry(0, 30, 300, 20);
        auto* button = new QPushButton("Go", &window);
        button->setGeometry(50, 0, 8, 20);
        button->setFocusPolicy(Qt::NoFocus);
        window.show();
        check(window, "a poor form");
        const QStringList faults = std::exchange(faults_, {});
        QCOMPARE(faults.filter("has no name").size(), 2);
        QCOMPARE(faults.filter("overlaps").size(), 2);
        for (const char* words : {"cut off", "sliver", "not reached"})
            QCOMPARE(faults.filter(words).size(), 1);
    }

    void theOpeningScreenStaysSimple() {
        rememberTheme({});
        WindowDriver user;
        QVERIFY(user.settle());
        QCOMPARE_LE(std::ranges::count_if(user.window.findChildren<QWidget*>(), isControl), 78);
    }

    void everyFamily() {
        WindowDriver user(smallTable(), smallScreen);
        QVERIFY(user.settle());
        showEverySetting(user);
        for (const ModelFamily& family : families()) {
            // A form does not wait for its model.
            user.document.set(keys::modelKind, family.id);
            user.document.stop();
            check(user.window, family.label);
        }
    }

    void everyTask() {
        WindowDriver user(smallTable(), smallScreen);
        check(user, "a new table");
        user.click("notes");
        checkPopup("the notes");
        dropDown(user.window, keys::featuresColumns);
        checkPopup("the features");
        for (const Task& task : tasks()) {
            user.trigger(task.id);
            check(user, task.label);
        }
        user.trigger("present");
        check(user, "Present");
    }

    void theFormsInAPanelsMenus() {
        WindowDriver user(smallTable(), smallScreen);
        user.window.dashboard().setStates({{"marker-accuracy"}});
        QVERIFY(user.settle());
        QStringList opened;
        for (auto* button : user.panel("marker-accuracy").findChildren<QAbstractButton*>()) {
            const QString name = button->accessibleName();
            if (!name.startsWith("Cut-offs") && !name.startsWith("Prevalence"))
                continue;
            // The click returns only when its menu has closed.
            QTimer::singleShot(0, button, [&] { checkPopup(opened.emplace_back(name)); });
            QTest::mouseClick(button, Qt::LeftButton);
        }
        QCOMPARE(opened.size(), 2);
    }

    void manyClassesAndPainting() {
        WindowDriver user({}, smallScreen);
        user.document.open(edited(exampleExperiment(Example::Iris), keys::thresholdRule, "cost"));
        showEverySetting(user);
        check(user, "many classes");
        user.document.open(exampleExperiment(Example::Canvas));
        check(user, "the canvas");
    }

    void textThatGrowsLeavesRoomForTheSlider() {
        rememberTheme({});
        WindowDriver user({}, smallScreen);
        user.document.open(exampleExperiment(Example::Iris));
        QVERIFY(user.settle());
        user.trigger("chooseThreshold");
        while (screenTheme().textSize < 20)
            user.trigger("larger");
        check(user, "many classes and their costs");
    }

    void everyDialog() {
        WindowDriver user(smallTable(), smallScreen);
        QVERIFY(user.settle());
        user.trigger("preview");
        waitUntil([] { return shownDialog<QDialog>().findChild<QLabel*>("summary")->text().contains("48 rows"); },
                  "the preview");
        checkDialog("the preview").close();
        for (const char* action :
             {"download", "newColumn", "filterRows", "export.figures", "export.training", "export.report"}) {
            user.trigger(action);
            checkDialog(action).close();
        }
        user.trigger("export.score");
        answerFileDialog(smallTable());
        waitUntil([&] { return user.window.findChild<QDialog*>("scoredFile") != nullptr; }, "the scores");
        checkDialog("a scored file").close();
        user.trigger("editColumns");
        QDialog& columns = checkDialog("the columns");
        press(columns, "values");
        checkDialog("a column's values").close();
        columns.close();
        user.document.applyRemedy({.key = keys::featuresUnits});
        checkDialog("the terms").close();
        askWhatToShare(&user.window, {{"doses.csv"}, {"dose"}, {"age", "town"}, true}, {});
        checkDialog("what to share").close();
        user.document.set(keys::dataComputed, QJsonArray{QJsonObject{{"name", "twice"}, {"formula", "2 * dose"}}});
        QVERIFY(user.settle());
        openFormulaDialog(user.document, "twice", &user.window);
        checkDialog("a formula").close();
        user.trigger("help");
        check(*user.window.findChild<Manual*>(), "the manual");
    }

    void presentingNamesTheTree() {
        WindowDriver user({}, smallScreen);
        user.document.open(
            edited(edited(exampleExperiment(Example::Moons), keys::dataRows, 40), keys::modelKind, "forest"));
        user.window.dashboard().setStates({{"tree", {{"tree", "3"}}}});
        user.trigger("present");
        check(user, "a presented tree");
        QCOMPARE(user.panel("tree").findChild<QAbstractButton*>()->accessibleName(), "Tree 3");
        user.trigger("present");
        QCOMPARE(user.panel("tree").findChild<QAbstractButton*>()->accessibleName(), "Tree");
    }

    void aLessonAndItsEditor() {
        WindowDriver user({}, smallScreen);
        user.trigger("lesson.04-rate");
        check(user, "a lesson");
        user.trigger("present");
        check(user, "a presented lesson");
        user.trigger("present");
        user.window.resize(smallScreen);
        user.trigger("handIn");
        typeInto(shownDialog<QDialog>(), "workStudent", "A", Qt::Key_End);
        checkDialog("handing in").close();
        user.trigger("editLesson");
        auto& steps = user.find<QListWidget>("editorSteps");
        for (int step = 0; step < steps.count(); ++step) {
            steps.setCurrentRow(step);
            check(user, QString("editing step %1").arg(step + 1));
        }
        QCOMPARE_LT(screenTheme().textSize, 20);
        user.click("editorClose");
        QCOMPARE(screenTheme().textSize, 20);
    }
};

CUTPOINT_SUITE(AccessibilityTest)

} // namespace cutpoint::test

#include "accessibility_test.moc"
