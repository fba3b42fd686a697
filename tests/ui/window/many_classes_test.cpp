#include "core/base/text.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/forms/picker.h"
#include "ui/window/metric_readout.h"

#include <QMenu>

namespace cutpoint::test {

class ManyClassesWindowTest : public QObject {
    Q_OBJECT

    struct User : WindowDriver {
        explicit User(const Experiment& experiment) {
            settle();
            document.open(experiment);
            settle();
        }

        const FigurePainter& shown(const QString& figure) {
            panel(figure).plot().repaint();
            return panel(figure).plot().shown();
        }
        ClassConfusion matrix() { return std::get<ClassMatrix>(shown("confusion").overlay().content).counts; }
        void clickCell(ClassCell cell) {
            const QPoint at = shown("confusion").classMatrix()->cell(cell).center().toPoint();
            QTest::mouseClick(&panel("confusion").plot(), Qt::LeftButton, {}, at);
            settle();
        }

        /// Scores the held-out rows afresh, and counts what `call` makes of each one's probabilities.
        ClassConfusion bruteForce(const std::function<int(std::vector<double>)>& call) const {
            const Run& run = *document.view().run;
            const LabelledRows& rows = *run.data->test;
            const ScoreMatrix scores = score(*run.fit, *rows.table, rows.rows, Job());
            ClassConfusion counts(scores.classCount());
            for (std::size_t row = 0; row < rows.rows.size(); ++row) {
                std::vector<double> probabilities(scores.columns.size());
                std::ranges::transform(scores.columns, probabilities.begin(),
                                       [&](const Scores& column) { return shownScore(run.scale(), column[row]); });
                counts.add(rows.classes[row], call(probabilities), 1);
            }
            return counts;
        }
    };

    static Experiment threeClouds() { return edited(exampleExperiment(Example::Clouds), "data.classes", 3); }

    static int likeliest(const std::vector<double>& probabilities) {
        return static_cast<int>(std::ranges::max_element(probabilities) - probabilities.begin());
    }

private Q_SLOTS:
    void theMatrixFollowsTheThresholdOfTheClassInFocus() {
        User user(threeClouds());
        QVERIFY(user.matrix() == user.bruteForce(likeliest));
        user.clickCell({1, -1});
        QCOMPARE(user.find<QComboBox>("threshold.class").currentText(), "1");
        QVERIFY(user.panel("roc").figure()->note.contains("class = 1 against the rest"));

        QTest::mousePress(&user.slider(), Qt::LeftButton, {}, user.onSlider(0.5));
        QVERIFY(user.settle());
        std::size_t calledBefore = user.document.view().run->test->rows.size();
        std::vector<Ink> regionsBefore;
        for (const double threshold : {0.03, 0.2, 0.61, 0.95}) {
            // The button stays down.
            WindowDriver::dragTo(user.slider(), QPointF(user.slider().xOf(threshold), 20));
            const ClassConfusion expected = user.bruteForce([&](std::vector<double> probabilities) {
                return std::exchange(probabilities[1], -1) >= threshold ? 1 : likeliest(probabilities);
            });
            QVERIFY(user.matrix() == expected);
            QVERIFY(expected.called(1) < std::exchange(calledBefore, expected.called(1)));
            QCOMPARE(user.find<MetricReadout>("metric.accuracy").value(),
                     formatPercent(ratio(expected.right(), expected.decided())));
            QCOMPARE(user.find<MetricReadout>("metric.recall").value(),
                     formatPercent(ratio(expected.count(1, 1), expected.actual(1))));
            const auto& layers = std::get<std::vector<Layer>>(user.shown("boundary").overlay().content);
            QVERIFY(std::exchange(regionsBefore, std::get<Shading>(layers.front()).inks) !=
                    std::get<Shading>(layers.front()).inks);
        }
        QTest::mouseRelease(&user.slider(), Qt::LeftButton);

        user.clickCell({1, 0});
        QCOMPARE(user.document.cursor().selection->rows.size(), user.matrix().count(1, 0));
        QVERIFY(user.document.cursor().selection->description.startsWith("1 taken for 0"));
        user.trigger("undo");
        QVERIFY(user.settle());
        QVERIFY(user.matrix() == user.bruteForce(likeliest));
    }

    void theSliderSetsTheLeastConfidence() {
        User user(threeClouds());
        user.trigger("pin");
        user.choose("threshold.kind", "Confidence");
        QVERIFY(user.settle());
        QTest::mouseClick(&user.slider(), Qt::LeftButton, {}, user.onSlider(0.9));
        const double least = user.document.experiment().decision.confidence.value();
        COMPARE_NEAR(least, 0.9, 0.01);
        QVERIFY(user.matrix().undecided() > 0);
        QVERIFY(user.matrix() == user.bruteForce([&](const std::vector<double>& probabilities) {
            return std::ranges::max(probabilities) < least ? 3 : likeliest(probabilities);
        }));
        QVERIFY(user.document.view().pins.front().run->rule() == user.document.view().run->rule());
        user.document.removePin(0);
        QVERIFY(user.document.view().pins.empty());
    }

    void theBrushAddsAClass() {
        User user(exampleExperiment(Example::Moons));
        QVERIFY(!user.find("threshold.class").isVisible());
        Panel& boundary = user.panel("boundary");
        for (QAbstractButton* button : boundary.findChildren<QAbstractButton*>())
            if (button->accessibleName() == "Paint rows")
                button->click();
        QMenu& menu = *boundary.findChild<QToolButton*>("addClass")->menu();
        Q_EMIT menu.aboutToShow();
        menu.actions().back()->trigger();
        for (const double x : {0.0, 0.5}) {
            QVERIFY(user.settle());
            QTest::mouseClick(&boundary.plot(), Qt::LeftButton, {}, user.onPlot("boundary", {x, 1.2}));
        }
        QVERIFY(user.settle());
        const Dataset& data = *user.document.view().run->data;
        QCOMPARE(data.label.classNames(), QStringList({"0", "1", "2"}));
        QCOMPARE(data.train.classes.counts()[2] + data.test->classes.counts()[2], 2U);
    }

    void theFormMergesAndLeavesOutValues() {
        User user(edited(threeClouds(), "data.classes", 5));
        const auto tick = [&](const QString& key, const QStringList& names) {
            auto& picker = user.find<Picker>(key);
            VERIFY_SOON(picker.isVisible());
            picker.showPopup();
            Q_EMIT picker.picked(names);
            QApplication::activePopupWidget()->close();
            QVERIFY(user.settle());
        };
        const auto classes = [&] { return user.document.view().run->data->label.classNames(); };
        tick("label.merge", {"1", "3"});
        QCOMPARE(classes(), QStringList({"0", "1, 3", "2", "4"}));
        VERIFY_SOON(user.text("label.balance").startsWith("4 classes"));
        tick("label.classes", {"1", "2", "3", "4"});
        QCOMPARE(classes(), QStringList({"1, 3", "2", "4"}));
        QCOMPARE(user.document.view().run->data->leftOut, 200U);

        user.choose("threshold.kind", "Confidence");
        user.choose("label.way", "Chosen values");
        QVERIFY(user.settle());
        QVERIFY(user.text("status").contains("positive: class = 1, 3"));
        QVERIFY(user.document.experiment().decision == Decision());
    }
};

CUTPOINT_SUITE(ManyClassesWindowTest)

} // namespace cutpoint::test

#include "many_classes_test.moc"
