#pragma once

#include "core/figures/catalogue.h"

// Each kind of figure, for the catalogue alone.

namespace cutpoint {

FigureKind boundaryKind();
FigureKind sigmoidKind();
FigureKind weightsKind();
FigureKind rowKind();
FigureKind effectKind();
FigureKind whatIfKind();

FigureKind lossKind();
FigureKind accuracyKind();
FigureKind landscapeKind();
FigureKind guessKind();
FigureKind varianceKind();

FigureKind confusionKind();
FigureKind rocKind();
FigureKind precisionRecallKind();
FigureKind scoresKind();
FigureKind thresholdsKind();
FigureKind metricsKind();

FigureKind byClassKind();
FigureKind coverageKind();
FigureKind calibrationKind();
FigureKind costKind();
FigureKind benefitKind();
FigureKind gainKind();
FigureKind liftKind();
FigureKind subgroupsKind();
FigureKind subgroupRatesKind();
FigureKind subgroupCalibrationKind();

FigureKind coefficientsKind();
FigureKind oddsKind();
FigureKind oddsTableKind();
FigureKind oddsCurveKind();
FigureKind factorTestsKind();
FigureKind modelFitKind();
FigureKind importanceKind();

FigureKind modelsKind();
FigureKind boundariesKind();
FigureKind foldsKind();
FigureKind runsKind();
FigureKind sweepKind();
FigureKind pathKind();

FigureKind dataKind();
FigureKind galleryKind();
FigureKind columnsKind();

} // namespace cutpoint
