#pragma once

#include "core/families/network/fit_network.h"
#include "core/model/solved_model.h"

namespace cutpoint {

/// In the order of the enumeration, as settings and saved models spell them.
inline QStringList namesOf(Activation) {
    return {"relu", "tanh", "sigmoid", "linear"};
}

class NetworkModel : public SolvedModel<NetworkPtr> {
public:
    NetworkModel(NetworkFit fit, const SolverSettings& typed) : SolvedModel(std::move(fit), typed) {}

    /// Null if the model is of another kind.
    static const NetworkModel* of(const Fit& fit) { return dynamic_cast<const NetworkModel*>(fit.model.get()); }
    /// See `ModelFamily::load`.
    static ModelPtr load(const QJsonObject& json, const Encoder& encoder);

    const Network& network() const { return *weights(); }

    ScoreScale scale() const override { return ScoreScale::LogOdds; }
    QJsonObject save() const override;
    /// Vectors do many of the multiplications at once.
    double costPerRow() const override { return static_cast<double>(network().shape.size()) / 16; }

private:
    ScoreMatrix scoreWith(const NetworkPtr& network, const DesignMatrix& x, const Job& job) const override;
    ModelPtr withRun(NetworkFit run, const SolverSettings& typed) const override {
        return std::make_shared<NetworkModel>(std::move(run), typed);
    }
};

} // namespace cutpoint
