#include "core/base/text.h"
#include "core/base/wording.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

QStringList someLabels() {
    return {Text::tr("Recall")};
}

} // namespace

class WordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { setWording(Wording::Plain); }

    void rewritesWholeWords_data() {
        QTest::addColumn<QString>("plain");
        QTest::addColumn<QString>("clinical");
        const auto row = [](const char* plain, const char* clinical) { QTest::newRow(plain) << plain << clinical; };
        row("Precision %1 at a recall of %2", "PPV %1 at a sensitivity of %2");
        row("Threshold (%1), the other thresholds.", "Cut-off (%1), the other cut-offs.");
        row("Precision-recall", "PPV-sensitivity");
        row("True positive rate", "Sensitivity");
        row("False positive rate", "1 − specificity");
        row("Negative predictive value", "NPV");
        row("Recall is {recall}, {train.precision}", "Sensitivity is {recall}, {train.precision}");
        row("Those found; also called sensitivity.", "Those found; also called recall.");
        for (const char* same : {"Average precision in double precision", "Give threshold.value or min-recall",
                                 "Doctors call recall sensitivity", "imprecision, recalled"})
            row(same, same);
    }

    void rewritesWholeWords() {
        QFETCH(QString, plain);
        QFETCH(QString, clinical);
        QCOMPARE(inClinicalWords(plain), clinical);
    }

    void leavesArgumentsAlone() {
        setWording(Wording::Clinical);
        QCOMPARE(Text::tr("The recall of %1").arg("recall"), "The sensitivity of recall");
        setWording(Wording::Plain);
        QCOMPARE(Text::tr("The recall of %1").arg("recall"), "The recall of recall");
    }

    void aTableIsKeptForEachWording() {
        const QStringList& plain = inCurrentWording<someLabels>();
        setWording(Wording::Clinical);
        QCOMPARE(inCurrentWording<someLabels>().front(), "Sensitivity");
        QCOMPARE(plain.front(), "Recall");
    }

    void anAbbreviationKeepsItsCapitals() {
        QCOMPARE(uncapitalised("Recall"), "recall");
        QCOMPARE(uncapitalised("PPV"), "PPV");
    }
};

CUTPOINT_SUITE(WordingTest)

} // namespace cutpoint::test

#include "wording_test.moc"
