#include "core/experiment/examples.h"

#include "core/base/text.h"

namespace cutpoint {

const std::vector<Choice>& exampleChoices() {
    static const std::vector<Choice> choices{{"none", Text::tr("None")},
                                             {"housing", Text::tr("California housing")},
                                             {"diabetes", Text::tr("Pima diabetes")},
                                             {"digits", Text::tr("Handwritten digits")},
                                             {"students", Text::tr("Students")},
                                             {"clouds", Text::tr("Two clouds")},
                                             {"moons", Text::tr("Moons")},
                                             {"circles", Text::tr("Circles")},
                                             {"xor", Text::tr("XOR")},
                                             {"clinic", Text::tr("Simulated clinic")},
                                             {"spirals", Text::tr("Spirals")},
                                             {"canvas", Text::tr("Empty canvas")},
                                             {"iris", Text::tr("Iris flowers")},
                                             {"penguins", Text::tr("Palmer penguins")},
                                             {"credit", Text::tr("Credit default")}};
    return choices;
}

const Choice& choiceOf(Example example) {
    return exampleChoices().at(static_cast<std::size_t>(example));
}

} // namespace cutpoint
