#include "tests/ui/forms/open_pane.h"

#include <QUndoStack>

namespace cutpoint::test {
namespace {

/// `size` runs from 1 to 100; `kind` is a, b, c, d in turn; every fifth row is `ill`.
QString hundredRows(bool withLabel = true) {
    QByteArray text = withLabel ? "noise,size,kind,ill\n" : "noise,size,kind\n";
    for (int row = 0; row < 100; ++row)
        text += QString("%1,%2,%3%4\n")
                    .arg(row * 7 % 11)
                    .arg(row * 37 % 100 + 1)
                    .arg("abcd"[row % 4])
                    .arg(!withLabel ? ""
                         : row % 5  ? ",no"
                                    : ",yes")
                    .toUtf8();
    return scratchFile(withLabel ? "hundred.csv" : "no label.csv", text);
}

} // namespace

class LabelSectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGuessShowsAsTheChoice() {
        OpenPane open(hundredRows());
        COMPARE_SOON(open.note("label.balance"), "20.0% positive: 20 of 100");
        QCOMPARE(open.choice("label.column"), "ill");
        QCOMPARE(open.choice("label.positive"), "yes");

        chooseIn(open.pane, "label.positive", "no");
        QCOMPARE(open.run().data->label.positive, "ill = no");
        COMPARE_SOON(open.note("label.balance"), "80.0% positive: 80 of 100");
    }

    void theCountsAreOfTheRowsAnalysed() {
        // Half of the 40 ill rows have no size.
        QByteArray text = "size,ill\n";
        for (int row = 0; row < 100; ++row)
            text += (row < 20 ? "" : QByteArray::number(row * 37 % 50)) + (row < 40 ? ",yes\n" : ",no\n");
        OpenPane open(scratchFile("gaps.csv", text));
        COMPARE_SOON(open.note("label.balance"), "40.0% positive: 40 of 100");

        open.document.set("features.missing", "drop");
        QCOMPARE(open.run().data->leftOut, 20U);
        COMPARE_SOON(open.note("label.balance"), "25.0% positive: 20 of 80 (20 left out)");
        QWidget& list = dropDown(open.pane, "label.positive");
        const QAbstractItemModel& values = *control<QAbstractItemView>(list, "list").model();
        QCOMPARE(values.index(1, 0).data().toString(), "yes");
        QCOMPARE(values.index(1, 1).data().toString(), "20");
        list.close();

        open.document.undoStack()->undo();
        COMPARE_SOON(open.note("label.balance"), "40.0% positive: 40 of 100");
    }

    void chosenValuesStandAgainstTheRest() {
        OpenPane open(hundredRows(false));
        chooseIn(open.pane, "label.column", "kind");
        COMPARE_SOON(open.recipe().label.column, "kind");
        COMPARE_SOON(open.note("label.balance"), "4 classes of 25 rows");
        waitForTraining(open.document);
        chooseIn(open.pane, "label.way", "Chosen values");
        COMPARE_SOON(open.choice("label.positive"), "a");
        QWidget& list = dropDown(open.pane, "label.positive");
        clickRow(control<QAbstractItemView>(list, "list"), "b");
        clickRow(control<QAbstractItemView>(list, "list"), "d");
        clickRow(control<QAbstractItemView>(list, "list"), "a");
        press(list, "done");
        QCOMPARE(open.run().data->label.positiveValues, (QStringList{"b", "d"}));
        COMPARE_SOON(open.note("label.balance"), "50.0% positive: 50 of 100");
    }

    void aCutStaysWhereItIsInAnotherUnit() {
        OpenPane open(hundredRows());
        chooseIn(open.pane, "label.column", "size");
        COMPARE_SOON(open.recipe().label.aboveQuantile, 0.5);
        chooseIn(open.pane, "label.way", "Above value");
        typeInto(open.pane, "label.above", "75");
        COMPARE_SOON(open.note("label.balance"), "25.0% positive: 25 of 100");
        chooseIn(open.pane, "label.way", "Above z-score");
        QCOMPARE(open.recipe().label, (LabelSettings{.column = "size", .aboveZ = 0.85}));
    }

    void theCutIsDraggedOnTheHistogram() {
        OpenPane open(Experiment{{.data = {.file = hundredRows()}, .label = {.column = "size", .above = 30}}});
        QWidget& histogram = control(open.pane, "label.histogram");
        const auto at = [&](double share) { return QPoint(qRound(share * histogram.width()), 10); };
        QTest::mousePress(&histogram, Qt::LeftButton, {}, at(0.3));
        QTest::mouseMove(&histogram, at(0.4));
        QTest::mouseMove(&histogram, at(0.5));
        QTest::mouseRelease(&histogram, Qt::LeftButton, {}, at(0.5));
        COMPARE_NEAR(open.run().data->label.cut.value(), 50.5, 0.4);
        COMPARE_SOON(open.note("label.balance"), "50.0% positive: 50 of 100");
        QTest::keyClick(&histogram, Qt::Key_Right);
        QVERIFY(open.recipe().label.above > 52);
        open.document.undoStack()->undo();
        open.document.undoStack()->undo();
        QCOMPARE(open.recipe().label.above, 30.0);
    }
};

CUTPOINT_SUITE(LabelSectionTest)

} // namespace cutpoint::test

#include "label_section_test.moc"
