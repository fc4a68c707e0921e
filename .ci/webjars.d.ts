// The broker serves uPlot from a WebJar. Its types come from the npm package, whose version in
// package.json must be the one in broker-service/pom.xml.
declare module "*/webjars/uplot/dist/uPlot.esm.js" {
  import uPlot from "uplot";
  export default uPlot;
}
