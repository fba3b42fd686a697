#include "tests/ui/forms/open_pane.h"
#include "ui/forms/columns_dialog.h"
#include "ui/forms/columns_model.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QJsonArray>

namespace cutpoint::test {

class ColumnsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ticksOneARangeOrAllThatMatch() {
        OpenPane open(Example::Digits);
        QCOMPARE(open.choice("features.columns"), "784 of 784 ticked");
        QWidget& popup = dropDown(open.pane, "features.columns");
        auto& list = control<QAbstractItemView>(popup, "list");
        const QAbstractItemModelTester tester(list.model());
        press(popup, "none");
        QTest::keyClicks(&control(popup, "search"), "PIXEL_40");
        press(popup, "all");
        QCOMPARE(open.choice("features.columns"), "11 of 784 ticked");
        clickRow(list, "pixel_401");
        clickRow(list, "pixel_408", Qt::ShiftModifier);
        QTest::keyClick(&list, Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
        QCOMPARE(open.run().data->features, (QStringList{"pixel_40", "pixel_400", "pixel_409"}));
    }

    void aValueCanMeanMissing() {
        OpenPane open(Example::Diabetes);
        press(open.pane, "data.columns");
        auto& dialog = shownDialog<ColumnsDialog>();
        auto& list = control<QAbstractItemView>(dialog, "columns");
        const QAbstractItemModelTester tester(list.model());
        clickRow(list, "glucose");
        clickRow(list, "bmi", Qt::ControlModifier);
        typeInto(dialog, "missing", "0; -1");
        const auto missingOf = [&](const QString& name) {
            const QModelIndex row = list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, name).front();
            return row.siblingAtColumn(ColumnsModel::Missing).data().toString();
        };
        COMPARE_SOON(missingOf("glucose"), "5");
        COMPARE_SOON(missingOf("bmi"), "11");
        COMPARE_SOON(missingOf("insulin"), "0");
        QCOMPARE(list.selectionModel()->selectedRows().size(), 2);
        typeInto(dialog, "missing", "", Qt::Key_End);
        press(dialog, "close");
        QVERIFY(open.recipe().data.columns.empty());
    }

    void settingsMatchInAnyLetterCase() {
        OpenPane open(Example::Diabetes);
        open.document.set("features.log", QJsonArray{"AGE"});
        QVERIFY(open.pane.reveal("features.log"));
        auto& dialog = shownDialog<ColumnsDialog>();
        typeInto(dialog, "search", "age", Qt::Key_End);
        QVERIFY(control<QAbstractButton>(dialog, "log").isChecked());
        press(dialog, "log");
        press(dialog, "close");
        QCOMPARE(open.recipe().features.log, QStringList());
    }

    void setsTypeLogarithmAndReference() {
        OpenPane open(Example::Diabetes);
        QVERIFY(open.pane.reveal("features.log"));
        auto& dialog = shownDialog<ColumnsDialog>();
        typeInto(dialog, "search", "age", Qt::Key_End);
        press(dialog, "log");
        typeInto(dialog, "search", "insulin", Qt::Key_End);
        chooseIn(dialog, "type", "Ignore");
        typeInto(dialog, "search", "preg", Qt::Key_End);
        press(dialog, "log");
        chooseIn(dialog, "type", "Category");
        VERIFY_SOON(control(dialog, "reference").isEnabled());
        chooseIn(dialog, "reference", "2");
        press(dialog, "close");
        const QStringList terms = open.run().fit->encoder.termNames();
        QVERIFY(terms.contains("log(age)") && terms.contains("pregnancies=0"));
        QVERIFY(!terms.contains("insulin") && !terms.contains("pregnancies=2"));
        QCOMPARE(open.choice("features.columns"), "7 of 7 ticked");
    }
};

CUTPOINT_SUITE(ColumnsTest)

} // namespace cutpoint::test

#include "columns_test.moc"
