package dev.isobar.client;

import java.util.List;
import io.swagger.v3.oas.annotations.media.Schema;

/** What {@code GET /sites} answers. */
@Schema(name = "Sites")
public record SiteList(List<SiteStatus> sites) {}
