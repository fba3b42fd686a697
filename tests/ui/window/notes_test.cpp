#include "core/base/random.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

namespace cutpoint::test {
namespace {

QString clinicFile(const QByteArray& header) {
    QByteArray text = header + '\n';
    Random random(1);
    for (int row = 0; row < 120; ++row)
        text += QString("%1,%2,%3,%4,%5\n")
                    .arg(row == 5 ? 999 : 30 + row % 47)
                    .arg(int{random.uniform() < 0.5})
                    .arg(row % 3)
                    .arg(int{random.uniform() < 0.4})
                    .arg(random.uniform())
                    .toUtf8();
    return scratchFile("clinic.csv", text);
}

bool clickButtonNamed(QWidget* parent, const QString& name) {
    for (QPushButton* button : parent ? parent->findChildren<QPushButton*>() : QList<QPushButton*>())
        if (button->isVisible() && button->accessibleName() == name) {
            QTest::mouseClick(button, Qt::LeftButton);
            return true;
        }
    return false;
}

bool followNote(WindowDriver& user, const QString& button) {
    QTest::mouseClick(&user.find("notes"), Qt::LeftButton);
    return clickButtonNamed(QApplication::activePopupWidget(), button) && !QApplication::activePopupWidget() &&
           user.settle();
}

} // namespace

class NotesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theOpeningScreenHasNoNotes() {
        WindowDriver user;
        QVERIFY(user.settle());
        QVERIFY(!user.window.messages().isVisible());
    }

    void decisionsAreNotesThatOneClickChanges() {
        WindowDriver user(clinicFile("age,cough,pain,sick,dose"));
        QVERIFY(user.settle());
        QCOMPARE(user.messages(), "");
        QVERIFY(user.find<QAbstractButton>("notes").text().startsWith("the label  ·  missing cells"));
        QVERIFY(user.find("notes").accessibleDescription().contains("“sick”"));

        QVERIFY(followNote(user, "pain"));
        QVERIFY(!user.document.view().table->column("pain").isNumeric());
        QVERIFY(followNote(user, "Use five folds"));
        QCOMPARE(user.document.view().run->folds.size(), 5U);
        QVERIFY(followNote(user, "Keep as values"));
        QVERIFY2(user.messages().contains("999"), qPrintable(user.messages()));
    }

    void candidatesForTheLabelAreButtons() {
        WindowDriver user(clinicFile("age,cough,pain,fever,dose"));
        QVERIFY(user.settle());
        QVERIFY(!user.document.view().run);
        QVERIFY(clickButtonNamed(&user.window.messages(), "fever"));
        QVERIFY(user.settle());
        QCOMPARE(user.document.view().run->data->label.positive, "fever = 1");
    }

    void aBannerMovesNoPlotUnderTheMouse() {
        WindowDriver user;
        QVERIFY(user.settle());
        QWidget& plots = user.window.dashboard();
        const auto top = [&] { return plots.mapTo(&user.window, QPoint()).y(); };
        const int before = top();
        // Sent directly: without a screen, where the pointer is depends on the tests before this one.
        QEnterEvent enter({}, {}, {});
        QApplication::sendEvent(&plots, &enter);

        user.window.messages().announce({Message::Kind::Problem, "Something went wrong."});
        QVERIFY(user.settle());
        QVERIFY(user.window.messages().isVisible() && user.window.messages().height() > 10);
        QCOMPARE(top(), before);

        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(&plots, &leave);
        VERIFY_SOON(top() >= before + user.window.messages().height());
    }
};

CUTPOINT_SUITE(NotesTest)

} // namespace cutpoint::test

#include "notes_test.moc"
