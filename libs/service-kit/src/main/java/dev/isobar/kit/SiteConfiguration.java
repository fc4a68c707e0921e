package dev.isobar.kit;

import dev.isobar.kit.host.ProcessThreads;
import org.apache.coyote.ProtocolHandler;
import org.springframework.boot.tomcat.TomcatProtocolHandlerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The beans of a node or a balancer. Each application adds its {@link SiteService}. */
@Configuration(proxyBeanMethods = false)
@Import({ServiceConfiguration.class, EmbeddedSiteConfiguration.class})
public class SiteConfiguration {
  @Bean
  TomcatProtocolHandlerCustomizer<ProtocolHandler> sharedThreads(Environment environment) {
    int threads = environment.getRequiredProperty("server.tomcat.threads.max", Integer.class);
    return handler -> handler.setExecutor(ProcessThreads.siteRequests(threads));
  }
}
