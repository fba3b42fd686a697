#pragma once

#include <QString>

namespace cutpoint {

/// The name of a setting, as files and `--set` spell it. Code names settings through the constants below, so that a
/// slip does not compile.
struct Key {
    const char* name;

    operator QString() const { return QLatin1String(name); }
    friend bool operator==(const QString& text, Key key) { return text == QLatin1String(key.name); }
};

namespace keys {

inline constexpr Key dataBalance{"data.balance"};
inline constexpr Key dataClasses{"data.classes"};
inline constexpr Key dataColumns{"data.columns"};
inline constexpr Key dataComputed{"data.computed"};
inline constexpr Key dataCounts{"data.counts"};
inline constexpr Key dataDates{"data.dates"};
inline constexpr Key dataDecimal{"data.decimal"};
inline constexpr Key dataEdits{"data.edits"};
inline constexpr Key dataEncoding{"data.encoding"};
inline constexpr Key dataFile{"data.file"};
inline constexpr Key dataFilter{"data.filter"};
inline constexpr Key dataHeader{"data.header"};
inline constexpr Key dataNoise{"data.noise"};
inline constexpr Key dataRows{"data.rows"};
inline constexpr Key dataSeed{"data.seed"};
inline constexpr Key dataSeparator{"data.separator"};
inline constexpr Key dataSheet{"data.sheet"};
inline constexpr Key dataSkip{"data.skip"};

inline constexpr Key labelAbove{"label.above"};
inline constexpr Key labelAboveQuantile{"label.above_quantile"};
inline constexpr Key labelAboveZ{"label.above_z"};
inline constexpr Key labelClasses{"label.classes"};
inline constexpr Key labelColumn{"label.column"};
inline constexpr Key labelPositive{"label.positive"};

inline constexpr Key featuresColumns{"features.columns"};
inline constexpr Key featuresDegree{"features.degree"};
inline constexpr Key featuresInteractions{"features.interactions"};
inline constexpr Key featuresLog{"features.log"};
inline constexpr Key featuresMissing{"features.missing"};
inline constexpr Key featuresProducts{"features.products"};
inline constexpr Key featuresReference{"features.reference"};
inline constexpr Key featuresScaling{"features.scaling"};
inline constexpr Key featuresSplines{"features.splines"};
inline constexpr Key featuresUnits{"features.units"};
inline constexpr Key featuresUnseen{"features.unseen"};

inline constexpr Key validationDataFile{"validation.data.file"};
inline constexpr Key validationFolds{"validation.folds"};
inline constexpr Key validationGroup{"validation.group"};
inline constexpr Key validationKind{"validation.kind"};
inline constexpr Key validationShuffle{"validation.shuffle"};
inline constexpr Key validationTestFraction{"validation.test_fraction"};
inline constexpr Key validationTime{"validation.time"};

inline constexpr Key modelCalibration{"model.calibration"};
inline constexpr Key modelClassWeight{"model.class_weight"};
inline constexpr Key modelColumn{"model.column"};
inline constexpr Key modelFirth{"model.firth"};
inline constexpr Key modelKind{"model.kind"};
inline constexpr Key modelL1{"model.l1"};
inline constexpr Key modelL2{"model.l2"};
inline constexpr Key modelMaxDepth{"model.max_depth"};
inline constexpr Key modelMinLeaf{"model.min_leaf"};
inline constexpr Key modelTrees{"model.trees"};

inline constexpr Key solverBatchSize{"solver.batch_size"};
inline constexpr Key solverEpochs{"solver.epochs"};
inline constexpr Key solverKind{"solver.kind"};
inline constexpr Key solverLearningRate{"solver.learning_rate"};
inline constexpr Key solverSchedule{"solver.schedule"};
inline constexpr Key solverStart{"solver.start"};
inline constexpr Key solverTolerance{"solver.tolerance"};

inline constexpr Key subgroups{"subgroups"};

inline constexpr Key thresholdClass{"threshold.class"};
inline constexpr Key thresholdConfidence{"threshold.confidence"};
inline constexpr Key thresholdFnCost{"threshold.fn_cost"};
inline constexpr Key thresholdFpCost{"threshold.fp_cost"};
inline constexpr Key thresholdPrevalence{"threshold.prevalence"};
inline constexpr Key thresholdRule{"threshold.rule"};
inline constexpr Key thresholdTarget{"threshold.target"};
inline constexpr Key thresholdValue{"threshold.value"};

} // namespace keys

} // namespace cutpoint
