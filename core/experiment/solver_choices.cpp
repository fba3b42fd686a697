#include "core/experiment/solver_choices.h"

#include "core/base/text.h"

namespace cutpoint {

const std::vector<Choice>& solverChoices() {
    static const std::vector<Choice> choices{
        {"auto", Text::tr("Automatic")},  {"gd", Text::tr("Gradient descent")},
        {"sgd", Text::tr("SGD")},         {"minibatch", Text::tr("Mini-batch SGD")},
        {"rmsprop", Text::tr("RMSprop")}, {"adam", Text::tr("Adam")},
        {"saga", Text::tr("SAGA")},       {"lbfgs", Text::tr("L-BFGS")},
        {"newton", Text::tr("Newton")},   {"cd", Text::tr("Coordinate descent")}};
    return choices;
}

const Choice& choiceOf(SolverKind kind) {
    return solverChoices().at(static_cast<std::size_t>(kind));
}

bool takesLearningRate(SolverKind kind) {
    return takesSchedule(kind) || kind == SolverKind::Saga;
}

bool takesSchedule(SolverKind kind) {
    return takesBatchSize(kind) || kind == SolverKind::Gd || kind == SolverKind::Sgd;
}

bool takesBatchSize(SolverKind kind) {
    return kind == SolverKind::Minibatch || kind == SolverKind::Rmsprop || kind == SolverKind::Adam;
}

} // namespace cutpoint
