#include "core/base/files.h"
#include "core/io/read_table.h"
#include "core/output/predictions.h"
#include "core/trees/tree_json.h"
#include "tests/core/output/runs.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

class ModelFileTest : public QObject {
    Q_OBJECT

    const Job job;

    Scores scoresOf(const SavedModel& model, const QString& file) const {
        const Table table = loadRowsFor(model, {.file = file}, job);
        return score(*model.fit, table, table.allRows(), job).binary();
    }

    /// Saves a model with a true checksum after `spoil` has made its parts disagree.
    static QString spoiled(const QString& name, const std::function<void(Fit&)>& spoil) {
        SavedModel model = loadModel(input("models/" + name + ".cutmodel"));
        Fit fit = *model.fit;
        spoil(fit);
        model.fit = std::make_shared<const Fit>(fit);
        saveModel(model, scratchPath("spoiled.cutmodel"));
        return scratchPath("spoiled.cutmodel");
    }

    /// Saves whatever it is given.
    struct Forged : Model {
        explicit Forged(QJsonObject json) : json(std::move(json)) {}
        ScoreMatrix score(const DesignMatrix&, const Job&) const override { return {}; }
        ScoreScale scale() const override { return ScoreScale::Probability; }
        QJsonObject save() const override { return json; }
        QJsonObject json;
    };

    static QString withTree(const std::vector<Tree::Node>& nodes) {
        const QJsonObject forest{{"trees", QJsonArray{treeToJson(Tree{nodes})}}, {"prior", 0.5}};
        return spoiled("forest",
                       [&](Fit& fit) { fit.model = std::make_shared<Forged>(QJsonObject{{"forest", forest}}); });
    }

    /// A saved example with other JSON for its model, and a true checksum.
    static QString withModel(const QString& name, const QJsonValue& model) {
        QJsonObject json = readJsonFile(input("saved/models/" + name + ".cutmodel"));
        json["model"] = model;
        json["checksum"] = modelChecksum(json);
        writeJsonFile(scratchPath("edited.cutmodel"), json);
        return scratchPath("edited.cutmodel");
    }

    static QJsonValue modelIn(const QString& name) {
        return readJsonFile(input("saved/models/" + name + ".cutmodel")).value("model");
    }

private Q_SLOTS:
    void scoresSurviveBitForBit_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("settings");
        const auto add = [](const char* file, const char* settings) {
            QTest::newRow(settings) << file << QByteArray(settings);
        };
        add("regions.csv", R"({"features": {"degree": 3, "interactions": true, "log": ["age"]}})");
        add("holes.csv", R"({"model": {"kind": "svm", "calibration": "platt"}})");
        add("regions.csv", R"({"model": {"kind": "forest", "calibration": "isotonic", "min_leaf": 3}})");
        add("clean.libsvm", R"({"model": {"kind": "forest", "trees": 7}})");
        add("clean.csv", R"({"model": {"kind": "baseline"}})");
        add("ties.csv", R"({"model": {"kind": "scores", "column": "score"}, "validation": {"kind": "holdout"}})");
    }

    void scoresSurviveBitForBit() {
        QFETCH(QString, file);
        QFETCH(QByteArray, settings);
        const RunPtr run = runOn(input(file), settings);
        saveModel(modelOf(*run, 0.1 + 0.2), scratchPath("model.cutmodel"));
        const SavedModel loaded = loadModel(scratchPath("model.cutmodel"));
        QVERIFY(loaded.threshold == 0.1 + 0.2);
        QVERIFY(loaded.fit->encoder == run->fit->encoder);
        QCOMPARE(loaded.fit->scale, run->fit->scale);
        QCOMPARE(loaded.positiveName, run->data->label.positiveName);
        const Scores scores = scoresOf(loaded, input(file));
        for (std::size_t index = 0; index < run->test->rows.size(); ++index)
            QVERIFY(scores[run->test->rows[index]] == run->test->scores[index]);
    }

    void columnsAreReadAsTheyWereInTraining() {
        const RunPtr run = runOn(input("clean.csv"), R"({"data": {"columns": {"age": {"missing": ["999"]}}}})");
        saveModel(modelOf(*run, 0.5), scratchPath("model.cutmodel"));
        const Scores scores =
            scoresOf(loadModel(scratchPath("model.cutmodel")), scratchFile("new.csv", "dose,age\n5,999\n5,\n"));
        QCOMPARE(scores[0], scores[1]);
    }

    // These files were saved by the first release. Never write them again.
    void format1AlwaysOpens() {
        const Table expected = readTable({.file = input("models/scores.csv")}, job);
        for (const QString kind : {"logistic", "svm", "forest", "baseline", "scores"}) {
            const SavedModel model = loadModel(input("models/" + kind + ".cutmodel"));
            const Table table = predict(model, {.file = input("models/scores.csv")}, job).csv.table;
            for (Row row = 0; row < expected.rowCount(); ++row)
                COMPARE_NEAR(table.column("score").value(row), expected.column(kind).value(row), 1e-6);
        }
    }

    void otherLineEndsAreNoDamage() {
        const QByteArray bytes = readFile(input("models/forest.cutmodel")).replace("\n", "\r\n");
        QCOMPARE(loadModel(scratchFile("crlf.cutmodel", bytes)).fit->family->id, "forest");
    }

    void newerAndForeignFilesAreNamedSo() {
        const QByteArray newer = readFile(input("models/svm.cutmodel")).replace("\"format\": 1", "\"format\": 3");
        VERIFY_REFUSED(loadModel(scratchFile("newer.cutmodel", newer)), "format 3");
        VERIFY_REFUSED(loadModel(scratchFile("experiment.json", "{\"format\": 1}")), "not a saved model");
        VERIFY_REFUSED(loadModel(input("clean.csv")), "not JSON");
    }

    void aChangedByteIsRefusedOrHarmless() {
        Random random(1);
        for (const QString kind : {"logistic", "forest"}) {
            const QString path = input("models/" + kind + ".cutmodel");
            const Scores right = scoresOf(loadModel(path), input("regions.csv"));
            for (int trial = 0; trial < 300; ++trial) {
                QByteArray bytes = readFile(path);
                bytes[random.below(bytes.size())] ^= static_cast<char>(1 << random.below(4));
                try {
                    QCOMPARE(scoresOf(loadModel(scratchFile("changed.cutmodel", bytes)), input("regions.csv")), right);
                } catch (const InputError& error) {
                    QVERIFY2(error.message().contains("changed.cutmodel"), error.what());
                }
            }
        }
    }

    void newRowsAreReadAndEncodedAsInTraining() {
        const RunPtr run = runOn(input("saved/ward.csv"), R"({"label": {"column": "arm"}, "model": {"l2": 0.01}})");
        saveModel(modelOf(*run, 0.5), scratchPath("ward.cutmodel"));
        const double median = run->fit->encoder.inputs.at(2).median;
        const QByteArray rows = "diagnosis,age,marker,scan\na,999,5,NA\na,,5,\na,40,5,new\na,40,5,normal\n"
                                "a,40,,normal\na,40," +
                                QByteArray::number(median, 'g', 17) + ",normal\n";
        const Scores scores = scoresOf(loadModel(scratchPath("ward.cutmodel")), scratchFile("new.csv", rows));
        QCOMPARE(scores[0], scores[1]);
        QCOMPARE(scores[2], scores[3]);
        QVERIFY(std::abs(scores[4] - scores[5]) > 1e-3);
    }

    void aModelOfOtherClassesIsRefused() {
        const SavedModel model = loadModel(withModel("svm-3-classes", modelIn("svm-2-classes")));
        VERIFY_REFUSED(predict(model, {.file = input("markers.csv")}, job), "not those of its classes");
    }

    void heldRowsThatClaimGigabytesAreRefused() {
        QJsonObject neighbours = modelIn("knn-2-classes")["neighbours"].toObject();
        QByteArray rows = QByteArray::fromBase64(neighbours["rows"].toString().toLatin1());
        rows[0] = 0x7f;
        neighbours["rows"] = QString::fromLatin1(rows.toBase64());
        VERIFY_REFUSED(loadModel(withModel("knn-2-classes", QJsonObject{{"neighbours", neighbours}})), "rows");
    }

    void impossibleSharesAndVariancesAreRefused() {
        VERIFY_REFUSED(loadModel(withModel("baseline-2-classes", QJsonObject{{"baseline", 1.5}})), "baseline");
        QJsonObject profile = modelIn("bayes-2-classes")["bayes"][0].toObject();
        QJsonArray variances = profile["variances"].toArray();
        variances[0] = -1;
        profile["variances"] = variances;
        VERIFY_REFUSED(loadModel(withModel("bayes-2-classes", QJsonObject{{"bayes", QJsonArray{profile, profile}}})),
                       "bayes");
        QJsonObject normals = modelIn("lda-2-classes")["lda"].toObject();
        normals["priors"] = QJsonArray{-1, 2};
        VERIFY_REFUSED(loadModel(withModel("lda-2-classes", QJsonObject{{"lda", normals}})), "priors");
    }

    void partsThatDisagreeAreRefused() {
        VERIFY_REFUSED(loadModel(spoiled("logistic", [](Fit& fit) { fit.encoder.terms.pop_back(); })), "weights");
        VERIFY_REFUSED(loadModel(spoiled("logistic", [](Fit& fit) { fit.encoder.inputs.pop_back(); })), "terms");
        VERIFY_REFUSED(loadModel(spoiled("logistic", [](Fit& fit) { fit.encoder.terms[0].level = 2; })), "terms");
        VERIFY_REFUSED(loadModel(spoiled("forest", [](Fit& fit) { fit.calibrations[0].knots.clear(); })),
                       "calibration");
        VERIFY_REFUSED(loadModel(spoiled("logistic", [](Fit& fit) { fit.encoder.inputs.back().commonest = 99; })),
                       "commonest");
        VERIFY_REFUSED(loadModel(withTree({})), "trees");
        VERIFY_REFUSED(loadModel(withTree({{0, 0, 1}, {0, 0, 1}, {}})), "trees");
        VERIFY_REFUSED(loadModel(withTree({{0, 0, 2}, {}, {}})), "trees");
        VERIFY_REFUSED(loadModel(withTree({{0, 99, 1}, {}, {}})), "trees");
    }
};

CUTPOINT_SUITE(ModelFileTest)

} // namespace cutpoint::test

#include "model_file_test.moc"
