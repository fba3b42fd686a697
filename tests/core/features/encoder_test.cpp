#include "core/features/encoder.h"
#include "core/features/gaps.h"
#include "core/features/leakage.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class EncoderTest : public QObject {
    Q_OBJECT

    Warnings warnings_;

    Encoder learn(const TablePtr& table, const FeatureSettings& settings = {}, const Rows& rows = {}) {
        warnings_.clear();
        return learnEncoder(*table, rows.empty() ? table->allRows() : rows, table->names(), settings, Job(), warnings_);
    }

    static double storedAt(const SparseRows& cells, std::size_t row, std::size_t term) {
        for (std::size_t entry = cells.starts[row]; entry < cells.starts[row + 1]; ++entry)
            if (cells.columns[entry] == term)
                return cells.values[entry];
        return 0;
    }
    template <class T>
    static double storedAt(const DenseRows<T>& cells, std::size_t row, std::size_t term) {
        return cells.row(row)[term];
    }

    /// The scaled terms, row after row.
    static std::vector<double> termsOf(const Encoder& encoder, const TablePtr& table) {
        const DesignMatrix x = encoder.encode(*table, table->allRows(), Job());
        std::vector<double> terms;
        for (std::size_t row = 0; row < x.rows; ++row)
            for (std::size_t term = 0; term < x.columns; ++term) {
                const double stored =
                    std::visit([&](const auto& cells) { return storedAt(cells, row, term); }, x.storage);
                terms.push_back((stored - x.offsets[term]) * x.scales[term]);
            }
        return terms;
    }

    static bool nearlyEqual(const std::vector<double>& actual, const std::vector<double>& expected) {
        return std::ranges::equal(actual, expected, [](double a, double b) { return std::abs(a - b) < 1e-5; });
    }

private Q_SLOTS:
    void aNumberThatIsOftenMissingGetsATermForThat() {
        std::vector<double> often(40, 7);
        std::fill_n(often.begin(), 10, NAN);
        std::vector<double> ticked = often;
        often.back() = 9;
        std::vector<double> seldom = often;
        seldom[0] = 7;
        const TablePtr table =
            tableOf(40, {numberColumn("often", often), numberColumn("seldom", seldom), numberColumn("ticked", ticked)});
        const Encoder encoder = learn(table);
        QCOMPARE(encoder.termNames().join(' '), "often often=(missing) seldom ticked=(missing)");
        const std::vector<double> terms = termsOf(encoder, table);
        QVERIFY(nearlyEqual({terms[1], terms[3], terms[41], terms[43]}, {1, 1, 0, 0}));
        QCOMPARE(learn(table, {.missing = MissingPolicy::Impute}).termNames().join(' '), "often seldom");
    }

    void aRowIsEncodedAlikeAmongFewRowsAndMany() {
        constexpr std::size_t rows = 3001;
        std::vector<double> values(rows);
        for (std::size_t row = 0; row < rows; ++row)
            values[row] = row % 7 == 0 ? NAN : row == 2950 ? 1e300 : std::sin(row) / 3;
        const TablePtr table = tableOf(rows, {numberColumn("x", values)});
        const Encoder encoder = learn(table, {.missing = MissingPolicy::Impute}, {1, 2, 3, 4});
        const DesignMatrix all = encoder.encode(*table, table->allRows(), Job());
        for (const Row stride : {2, 50}) {
            Rows some;
            for (Row row = 0; row < rows; row += stride)
                some.push_back(rows - 1 - row);
            const DesignMatrix few = encoder.encode(*table, some, Job());
            for (std::size_t position = 0; position < some.size(); ++position)
                QVERIFY(*std::get<DenseRows<float>>(few.storage).row(position) ==
                        *std::get<DenseRows<float>>(all.storage).row(some[position]));
        }
    }

    void aColumnIsEncodedAlikeAloneAndBesideOthers() {
        constexpr std::size_t rows = 40;
        std::vector<Column> columns;
        // The third and the seventh have a term for their gaps, which ends a run of plain numbers.
        for (int column = 0; column < 13; ++column) {
            std::vector<double> values(rows);
            for (std::size_t row = 0; row < rows; ++row)
                values[row] = (column == 2 || column == 6) && row % 3 == 0 ? NAN : std::sin(row * (column + 1.0));
            columns.push_back(numberColumn(QString("x%1").arg(column), values));
        }
        const TablePtr table = tableOf(rows, columns);
        const Encoder encoder = learn(table);
        const std::vector<double> all = termsOf(encoder, table);
        QCOMPARE(encoder.terms.size(), 15);
        for (std::size_t term = 0; term < encoder.terms.size(); ++term) {
            const std::vector<double> alone = termsOf(encoder.keeping(std::array{term}), table);
            for (std::size_t row = 0; row < rows; ++row)
                QCOMPARE(all[row * encoder.terms.size() + term], alone[row]);
        }
    }

    void imputesThenScalesOnTrainingRows() {
        const TablePtr table = tableOf(5, {numberColumn("x", {0, 1, 5, NAN, 100})});
        const auto scaled = [&](Scaling scaling) {
            return termsOf(learn(table, {.scaling = scaling}, {0, 1, 2, 3}), table);
        };
        QVERIFY(nearlyEqual(scaled(Scaling::None), {0, 1, 5, 1, 100}));
        QVERIFY(nearlyEqual(scaled(Scaling::MinMax), {0, 0.2, 1, 0.2, 20}));
        const Scale z{1.75, std::sqrt(3.6875)};
        QVERIFY(nearlyEqual(scaled(Scaling::ZScore), {z(0), z(1), z(5), z(1), z(100)}));
    }

    void categoriesAreOneHotLessTheReference() {
        const TablePtr table = tableOf(4, {categoryColumn("city", {"Oslo", "Bern", "", "Rome"})});
        const Encoder encoder = learn(table, {}, {0, 1, 2});
        QCOMPARE(encoder.termNames(), (QStringList{"city=Oslo", "city=(missing)"}));
        QVERIFY(nearlyEqual(termsOf(encoder, table), {1, 0, 0, 0, 0, 1, 0, 0}));
        QVERIFY(hasWarning(encoder.warningsFor(*table, Rows{3}), "unseen-level"));
        QVERIFY(encoder.warningsFor(*table, Rows{0, 1}).empty());
        QCOMPARE(learn(table, {.reference = {{"city", "Rome"}}}).termNames(),
                 (QStringList{"city=Bern", "city=Oslo", "city=(missing)"}));
        VERIFY_REFUSED(learn(table, {.reference = {{"city", "Rom"}}}), "Rome");
    }

    void unseenLevelsAreCountedApartFromMissingCells() {
        const TablePtr table =
            tableOf(5, {numberColumn("x", {1, 2, NAN, NAN, 3}), categoryColumn("c", {"a", "b", "a", "new", ""})});
        const Encoder encoder = learn(table, {}, {0, 1});
        const Warnings unseen = unseenLevelWarnings(encoder, *table, table->allRows());
        QCOMPARE(unseen.size(), 1U);
        QVERIFY2(unseen[0].message.contains("2, such as “c=new”"), qPrintable(unseen[0].message));
        QVERIFY(missingCellWarnings(encoder, *table, table->allRows()).at(0).message.contains("2, in “x”."));
        QVERIFY(unseenLevelWarnings(encoder, *table, Rows{2}).empty());
    }

    void levelsMergeTheirLetterCaseAndGenotypesDoNot() {
        const Encoder encoder = learn(tableOf(6, {categoryColumn("c", {"North", "north", "Aa", "AA", "0", "1"})}));
        QCOMPARE(encoder.termNames(), (QStringList{"c=1", "c=AA", "c=Aa", "c=North"}));
        QVERIFY(hasWarning(warnings_, "merged-levels"));
        QVERIFY(nearlyEqual(termsOf(encoder, tableOf(2, {categoryColumn("c", {"NORTH", "1.0"})})),
                            {0, 0, 0, 1, 1, 0, 0, 0}));
    }

    void aFinalFullStopOrFullWidthMakesNoNewLevel() {
        const auto table = [](const QStringList& cells) { return tableOf(cells.size(), {categoryColumn("c", cells)}); };
        const Encoder encoder = learn(table({"East", "North", "North", "North.", "Ｎｏｒｔｈ", "West"}));
        QCOMPARE(encoder.termNames(), (QStringList{"c=North", "c=West"}));
        QVERIFY(hasWarning(warnings_, "merged-levels"));
        QVERIFY(nearlyEqual(termsOf(encoder, table({"West.", "Ｅａｓｔ．"})), {0, 1, 0, 0}));

        const QStringList different{"m2", "m²", "G3.", "G3..", "1.1.", "1.10.", "11", "AA.", "Aa", ".", ""};
        QCOMPARE(learn(table(different)).inputs[0].levels.size(), different.size());

        Encoder older = encoder;
        older.inputs[0].levels[2] = "North.";
        QVERIFY(nearlyEqual(termsOf(older, table({"North", "North."})), {1, 0, 0, 1}));
    }

    void spacingMakesNoNewLevel() {
        const QStringList cells{"East", "West wing", "West wing", "West\u00a0wing", "West  wing"};
        QCOMPARE(learn(tableOf(cells.size(), {categoryColumn("c", cells)})).termNames(), QStringList{"c=West wing"});
    }

    void theCommonestSpellingNamesAndPlacesALevel() {
        const QStringList cells{"f", "m", "m", "M", "no", "no", "No", "type 1", "type 1", "Type 1"};
        QCOMPARE(learn(tableOf(cells.size(), {categoryColumn("c", cells)})).termNames(),
                 (QStringList{"c=m", "c=no", "c=type 1"}));
    }

    void logarithmsCopeWithZeroAndRefuseNegatives() {
        const FeatureSettings logged{.scaling = Scaling::None, .log = {"x"}};
        const TablePtr table = tableOf(4, {sparseColumn("x", {1, 10, 0, -3})});
        QVERIFY(nearlyEqual(termsOf(learn(table, logged, {0, 1}), table), {0, std::log(10), 0, 0}));
        QVERIFY(nearlyEqual(termsOf(learn(table, logged, {0, 1, 2}), table), {std::log(2), std::log(11), 0, 0}));
        VERIFY_REFUSED(learn(table, logged), "negative");
    }

    void productsAreFormedFromScaledColumnsAndScaledAgain() {
        const TablePtr table = tableOf(3, {numberColumn("a", {10, 20, 30}), numberColumn("b", {4, 2, 0})});
        const Encoder encoder = learn(table, {.scaling = Scaling::MinMax, .degree = 2, .interactions = true});
        QCOMPARE(encoder.termNames(), (QStringList{"a", "b", "a^2", "a*b", "b^2"}));
        QVERIFY(nearlyEqual(termsOf(encoder, table), {0, 1, 0, 0, 1, 0.5, 0.5, 0.25, 1, 0.25, 1, 0, 1, 0, 0}));
        QCOMPARE(learn(table, {.scaling = Scaling::MinMax, .degree = 10, .interactions = true}).terms.size(), 65);
    }

    void constantAndEmptyTermsAreSetAside() {
        const TablePtr table = tableOf(2, {numberColumn("same", {3, 3}), numberColumn("empty", {NAN, NAN}),
                                           categoryColumn("one", {"a", "a"}), numberColumn("x", {0.1, 0.7})});
        QCOMPARE(learn(table, {.degree = 2}).termNames(), QStringList{"x"});
        QVERIFY(hasWarning(warnings_, "constant-column"));
    }

    void pixelsStayBytes() {
        const TablePtr table = tableOf(2, pixelColumns({0, 7, 10, 200, 7, 0}, 3));
        const Encoder encoder = learn(table, {.scaling = Scaling::MinMax});
        QVERIFY(std::holds_alternative<DenseRows<std::uint8_t>>(encoder.encode(*table, Rows{1}, Job()).storage));
        QVERIFY(nearlyEqual(termsOf(encoder, table), {0, 1, 1, 0}));
        QVERIFY(nearlyEqual(termsOf(encoder, tableOf(1, {numberColumn("p2", {5}), numberColumn("p0", {50})})),
                            {0.25, 0.5}));
    }

    void sparseColumnsAndManyLevelsStaySparse() {
        constexpr int rows = 150;
        QStringList names;
        std::vector<Column> sparse;
        std::vector<Column> dense;
        for (int index = 0; index < rows; ++index) {
            names << "n" + QString::number(index);
            std::vector<double> values(rows);
            values[index] = index + 1;
            sparse.push_back(sparseColumn(names.back(), values));
            dense.push_back(numberColumn(names.back(), values));
        }
        for (const TablePtr& table : {tableOf(rows, sparse), tableOf(rows, {categoryColumn("name", names)})})
            QVERIFY(std::get<SparseRows>(learn(table).encode(*table, table->allRows(), Job()).storage).values.size() <=
                    rows);
        QVERIFY(nearlyEqual(termsOf(learn(tableOf(rows, sparse)), tableOf(rows, sparse)),
                            termsOf(learn(tableOf(rows, dense)), tableOf(rows, dense))));
    }

    void extremeValuesScaleOrAreRefused() {
        const TablePtr huge = tableOf(2, {numberColumn("x", {1e300, 3e300})});
        QVERIFY(nearlyEqual(termsOf(learn(huge), huge), {-1, 1}));
        VERIFY_REFUSED(learn(huge, {.scaling = Scaling::None}), "features.scaling");
        const TablePtr times = tableOf(2, {numberColumn("x", {1.7e12, 1.7e12 + 2})});
        QVERIFY(nearlyEqual(termsOf(learn(times), times), {-1, 1}));
        QVERIFY(std::isfinite(termsOf(learn(times), huge).front()));
    }

    void tooManyProductsAreRefusedWithTheEstimate() {
        std::vector<std::uint8_t> bytes(std::size_t{784} * 2);
        std::fill_n(bytes.begin(), 784, 1);
        const TablePtr table = tableOf(2, pixelColumns(bytes, 784));
        VERIFY_REFUSED(learn(table, {.degree = 2, .interactions = true}), "308,504");
        VERIFY_REFUSED(learn(table, {.degree = 4, .interactions = true}), "GB");
    }

    void findsColumnsThatAloneSeparate() {
        const TablePtr table =
            tableOf(4, {numberColumn("cut", {9, 8, 2, 1}), numberColumn("touching", {1, 2, 2, 3}),
                        categoryColumn("pure", {"a", "c", "b", "b"}), categoryColumn("mixed", {"a", "b", "b", "c"})});
        QCOMPARE(separatingColumns(learn(table), {table, table->allRows(), {{0, 0, 1, 1}, 2}}),
                 (QStringList{"cut", "pure"}));
    }
};

CUTPOINT_SUITE(EncoderTest)

} // namespace cutpoint::test

#include "encoder_test.moc"
