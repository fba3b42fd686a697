#include "core/experiment/keys.h"
#include "tests/ui/forms/open_pane.h"
#include "ui/forms/terms_dialog.h"

#include <QPushButton>
#include <QUndoStack>

namespace cutpoint::test {

class TermsDialogTest : public QObject {
    Q_OBJECT

    static TermsDialog& opened(OpenPane& open) {
        open.pane.reveal(keys::featuresUnits);
        return shownDialog<TermsDialog>();
    }

private Q_SLOTS:
    void unitsSplinesAndInteractionsAreChosenByClicking() {
        OpenPane open(input("risk.csv"));
        QVERIFY(!open.shows(keys::featuresSplines));
        TermsDialog& dialog = opened(open);
        chooseIn(dialog, "shape.age", "Spline, 3");
        typeInto(dialog, "unit.dose", "2.5");
        chooseIn(dialog, "reference.ward", "C");
        chooseIn(dialog, "firstColumn", "dose");
        chooseIn(dialog, "secondColumn", "ward");
        QVERIFY(!control(dialog, "unit.age").isEnabled());
        QCOMPARE(open.recipe().features.units.at("dose"), 2.5);
        const QStringList terms = open.run().fit->encoder.termNames();
        QVERIFY(terms.contains("ns(age)3") && terms.contains("dose*ward=A"));
        QCOMPARE(control<QPushButton>(open.pane, keys::featuresProducts).text(), "dose × ward");

        press(dialog, "remove.dose*ward");
        QVERIFY(open.recipe().features.products.empty());
        open.document.undoStack()->undo();
        QCOMPARE(open.recipe().features.products.size(), 1U);
    }

    void aBadUnitIsRefused() {
        OpenPane open(input("risk.csv"));
        TermsDialog& dialog = opened(open);
        typeInto(dialog, "unit.dose", "-3");
        QVERIFY(!refusalIn(dialog).isEmpty());
        QVERIFY(open.recipe().features.units.empty());
        QCOMPARE(control<QComboBox>(dialog, "unit.dose").currentText(), "1");
    }

    void roundUnitsFollowTheSpread() {
        OpenPane open(input("risk.csv"));
        press(opened(open), "roundUnits");
        QCOMPARE(open.recipe().features.units, (std::map<QString, double>{{"age", 10}, {"dose", 10}}));
    }
};

CUTPOINT_SUITE(TermsDialogTest)

} // namespace cutpoint::test

#include "terms_dialog_test.moc"
