// The web's typesetter: the browser measures and paints, in the page's own fonts.
#pragma once

#include "hosts/wasm/page_layout.hpp"

namespace wm::web {

class CanvasTypesetter final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override;
    std::string in_capitals(const std::string& text) override;
    std::vector<std::string> take_warnings() override { return {}; }

    // A passage that is in this layout is set where the page has it, whatever box and size are asked for.
    PageLayout layout;
};

}  // namespace wm::web
