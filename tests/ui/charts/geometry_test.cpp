#include "tests/support/suite.h"
#include "ui/charts/text_block.h"
#include "ui/charts/ticks.h"

#include <QTest>

namespace cutpoint::test {

class GeometryTest : public QObject {
    Q_OBJECT

    const Mapping unit{{0, 0, 100, 100}, {{0, 1}, {0, 1}}};

    static QString ticksOf(const Axis& axis, double pixels = 250) {
        QStringList labels;
        for (const Tick& tick : niceTicks(axis, Stretch::of(axis, 0.02), Qt::Vertical, pixels / 2, chartFont(11)))
            labels << tick.label;
        return labels.join(' ');
    }

private Q_SLOTS:
    void ticksAreRound() {
        using Format = Axis::Format;
        QCOMPARE(ticksOf({{}, 0, 1, Format::Percent}), "0% 25% 50% 75% 100%");
        QCOMPARE(ticksOf({{}, -0.3, 0.35}), "−0.2 0.0 0.2");
        QCOMPARE(ticksOf({{}, 15000, 500001}), "100,000 200,000 300,000 400,000 500,000");
        QCOMPARE(ticksOf({{}, 0, 2, Format::Integer}), "0 1 2");
        QCOMPARE(ticksOf({{}, -6, 0, Format::PowerOfTen}), "10⁻⁶ 10⁻⁴ 0.01 1");
        QCOMPARE(ticksOf({{}, 0, 8e8}), "0 200M 400M 600M 800M");
        QCOMPARE(ticksOf({{}, -0.05, 0.12, Format::PowerOfTen}), "0.90 1.00 1.10 1.20 1.30");
        QCOMPARE(ticksOf({{}, -0.75, 0.75, Format::PowerOfTen}), "0.3 1 3");
        QCOMPARE(ticksOf({{}, -0.4, 0.72, Format::PowerOfTen}), "0.5 1 2 5");
        QCOMPARE(ticksOf({{}, 3, 0}), "3 2 1 0");
        QCOMPARE(ticksOf({.min = -10, .max = 10, .mirrored = true}), "10 5 0 5 10");
        QCOMPARE(ticksOf({{}, 0, 1, Format::Hidden}), "");
    }

    void anyRangeGetsDistinctTicks() {
        const double nan = std::nan("");
        for (const auto format : {Axis::Format::Number, Axis::Format::Percent})
            for (const auto& [min, max] : {std::pair{-1e300, 1e300},
                                           {0, 1e-300},
                                           {1e-9, 3e-9},
                                           {1e9, 1e9 + 1},
                                           {5, 5},
                                           {0, 0},
                                           {nan, 1},
                                           {-HUGE_VAL, HUGE_VAL},
                                           {0.1, 0.7}}) {
                QStringList labels = ticksOf({{}, min, max, format}, 600).split(' ');
                QVERIFY2(labels.size() >= 2 && labels.size() <= 12 && labels.removeDuplicates() == 0,
                         qPrintable(QString("%1 to %2: %3").arg(min).arg(max).arg(labels.join(' '))));
            }
    }

    void linesAreClippedAndBroken() {
        const auto runs =
            visibleRuns({{-1e300, 0.5}, {0.5, 0.5}, {0.5, 2}, {std::nan(""), 0}, {0.8, 0}, {0.9, 0}}, unit);
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].toPolygon(), QPolygon() << QPoint(0, 50) << QPoint(50, 50) << QPoint(50, 0));
        QCOMPARE(runs[1].toPolygon(), QPolygon() << QPoint(80, 100) << QPoint(90, 100));
    }

    void thinningKeepsSpikes() {
        QList<QPointF> points;
        for (int index = 0; index <= 100000; ++index)
            points << QPointF(index / 1e5, index == 31415 ? 0.9 : 0.1 + 0.05 * (index % 2));
        const QPolygonF run = visibleRuns(points, unit).at(0);
        QVERIFY(run.size() < 800);
        COMPARE_NEAR(run.boundingRect().top(), 10, 1e-6);
    }

    void outlinesAreClipped() {
        const QPolygonF outline = visibleOutline({{-1, -1}, {0.5, -1}, {0.5, 5}, {-1, 5}}, unit);
        QCOMPARE(outline.boundingRect().toRect(), QRect(0, 0, 50, 100));
    }

    void contoursAreJoined() {
        const auto chains = chained({{1, 1, 2, 0}, {9, 9, 8, 8}, {1, 1, 0, 0}, {3, 1, 2, 0}});
        QCOMPARE(chains.size(), 2);
        QCOMPARE(chains[0].size(), 4);
    }

    void theGridSuitsItsRoom() {
        const auto columns = [](int count, QSize size) {
            return std::ranges::count(gridCells(count, {{0, 0}, size}, 8), 0, &QRect::top);
        };
        QCOMPARE(columns(6, {1066, 580}), 3);
        QCOMPARE(columns(6, {700, 900}), 2);
        QCOMPARE(columns(4, {1024, 600}), 2);
        QCOMPARE(columns(2, {1024, 600}), 2);
        QCOMPARE(gridCells(5, {0, 0, 1066, 580}, 8).back().bottomRight(), QPoint(1065, 579));
    }

    void textShrinksRatherThanSplitAWord() {
        const double width = TextBlock("Predicted", chartFont(24), 1000).width() - 10;
        QVERIFY(TextBlock("Predicted yes", chartFont(24), width).splitsAWord());
        QVERIFY(!TextBlock::fitted("Predicted yes", chartFont(24), {width, 200}).splitsAWord());
    }

    void textWrapsWithinItsWidth() {
        for (const QString& text :
             {QString(60, 'W'), QString("long_name_").repeated(6), QString("住宅").repeated(30)}) {
            const TextBlock block(text, chartFont(12), 100);
            QVERIFY(block.width() <= 100 && block.height() > 30);
        }
    }
};

CUTPOINT_SUITE(GeometryTest)

} // namespace cutpoint::test

#include "geometry_test.moc"
